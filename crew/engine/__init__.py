"""The executable reference: pure functions from a state and a move to the next state.

Where to find each part of the rulebook:

=============== ==========================================================
`deal`          what a deal is, the commander, drawing tasks (pp. 8, 15, 19, 21)
`tricks`        following suit, trump, who leads (pp. 3-4, 10)
`radio`         signals, dead zone, disruption (pp. 5-7, 17)
`assignment`    draft, decision, distribution, hand-over (pp. 8-9, 17-19)
`tasks`         tasks done and lost, and their tokens (pp. 10, 14-16)
`passing`       the distress signal (pp. 12-13), and the exchange (the logbook)
`jarvis`        the third crew member of two players (pp. 19-20)
`roles`         roles, picked or drafted (the logbook, the sequel)
`bids`          bids (an add-on, the sequel)
`tallies`       what the missions' further goals count (the logbook)
`goals`         when such a goal is lost or safe (the logbook)
`verdict`       when an attempt is won or lost (p. 10)
`steps`         the order in which things happen
`view`          what each seat may know
`attempt`       all of it together: begin, list the legal moves, apply one
`history`       a whole record, move by move
=============== ==========================================================
"""

from crew.engine.attempt import apply, begin, legal_cards, legal_moves, play_on, turn
from crew.engine.history import History, Replay, replay
from crew.engine.state import State, Step, Trick, Verdict
