"""The catalogue of faulty constraints. Each puts other functions in the place of some rules.

Every clause that has a condition is dropped once, as ``CLAUSE-dropped``; the rest alter a rule.
A mistake that lives in a mission's data is a `misread`: some rules are shown an edited mission.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from crew.constraints import (
    State,
    agenda,
    assignment,
    bids,
    deal,
    draft,
    goals,
    jarvis,
    passing,
    radio,
    roles,
    tallies,
    tasks,
    tricks,
    verdict,
)
from crew.constraints.sets import Cards, has_suit, left_of, only_if, overlap, sparse, the, without
from crew.constraints.state import Radio, Signal
from crew.logic import Term, all_of, and_, any_of, at_most, implies, none_of, not_, or_
from crew.model.cards import ROCKET, ROCKETS, Card, Seat, Suit
from crew.model.mission import Mission
from crew.model.moves import Mark
from crew.model.rulings import Rulings
from crew.model.table import Table
from proofs.fault import (
    Fault,
    alter,
    altering,
    always,
    dropped_clauses,
    misread,
    miswritten,
    shipped,
)

__all__ = ["FAULTY_RULES", "Fault"]


def _lowest_of_suit(cards: Cards, suit: Suit) -> Cards:
    own = {card: term for card, term in cards.items() if card.suit == suit}
    return {
        card: all_of([term, *(not_(own[other]) for other in own if other.rank < card.rank)])
        for card, term in own.items()
    }


def _pink_trumps(cards: Cards, led: Mapping[Suit, Term]) -> Mapping[Suit, Term]:
    pink = has_suit(cards, "pink")
    others = {suit: and_(is_led, not_(pink)) for suit, is_led in led.items()}
    return tricks.winning_suit.written(cards, {**others, "pink": pink})


def _follows_or_trumps(hand: Cards, led: Mapping[Suit, Term], card: Cards) -> Term:
    void = all_of(implies(is_led, not_(has_suit(hand, suit))) for suit, is_led in led.items())
    must_trump = all_of([bool(led), void, has_suit(hand, ROCKET)])
    return and_(
        tricks.follows_suit.written(hand, led, card), implies(must_trump, has_suit(card, ROCKET))
    )


def _shown_card_leaves(state: State, seat: Seat, signal: Signal) -> State:
    hands = tuple(
        without(hand, signal.card if each == seat else {}) for each, hand in enumerate(state.hands)
    )
    return replace(radio.after_signal.written(state, seat, signal), hands=hands)


def _marks_swapped(table: Table, hand: Cards, card: Card) -> Mapping[Mark, Term]:
    true = radio.deserved_marks.written(table, hand, card)
    return {"highest": true["lowest"], "only": true["only"], "lowest": true["highest"]}


def _mark_wiped(sent: Radio, lost: Cards) -> Signal:
    return Signal(
        sent.signal.card, sparse(only_if(none_of(lost.values()), sent.signal.mark).items())
    )


def _disruption_lasts_longer(mission: Mission) -> Mission:
    opens = mission.radio.from_trick
    return replace(mission, radio=replace(mission.radio, from_trick=opens + (opens > 1)))


def _by_cards_alone(figure: goals.Figure) -> goals.Figure:
    return replace(figure, rooms=figure.rooms[1:] or figure.rooms)


def _waits_for_leftover(figure: goals.Figure, lower: goals.Figure) -> Term:
    return goals.not_too_few.written(_by_cards_alone(figure), lower)


def _too_few_too_soon(figure: goals.Figure, lower: goals.Figure) -> Term:
    return goals.not_too_few.written(replace(figure, rooms=[r[1:] for r in figure.rooms]), lower)


_TRICKS: Final = {
    "rocket-3-commands": alter(
        deal.commander_of,
        "The holder of rocket 3 is the commander.",
        lambda hands: tuple(hand.get(ROCKETS[2], False) for hand in hands),
    ),
    "left-of-commander-leads": alter(
        deal.first_leader, "The commander's left neighbour leads the first trick.", left_of
    ),
    "leader-leads-again": alter(
        tricks.next_leader, "The same seat leads every trick.", lambda trick: trick.leader
    ),
    "played-card-stays": alter(
        tricks.hand_after_playing, "A played card stays in the hand.", lambda hand, card: hand
    ),
    "rockets-need-no-following": alter(
        tricks.follows_suit,
        "A led rocket need not be followed.",
        lambda hand, led, card: or_(
            led.get(ROCKET, False), tricks.follows_suit.written(hand, led, card)
        ),
    ),
    "void-must-trump": alter(
        tricks.follows_suit,
        "A player who cannot follow must play a rocket if they have one.",
        _follows_or_trumps,
    ),
    "void-must-follow": alter(
        tricks.follows_suit,
        "Even a player without the led suit must play it.",
        lambda hand, led, card: all_of(implies(led[suit], has_suit(card, suit)) for suit in led),
    ),
    "second-card-sets-the-suit": alter(
        tricks.led_suit,
        "The led suit is that of the second card.",
        lambda leader, plays: tricks.led_suit.written(left_of(leader), plays),
    ),
    "lowest-card-wins": alter(
        tricks.highest_of_suit, "The lowest card of the winning suit wins.", _lowest_of_suit
    ),
    "rockets-do-not-trump": alter(
        tricks.winning_suit, "The led suit wins, even against a rocket.", lambda cards, led: led
    ),
    "led-suit-wins-too": alter(
        tricks.winning_suit,
        "A trumped trick is won both by the rocket and by the led suit.",
        lambda cards, led: {**led, ROCKET: has_suit(cards, ROCKET)},
    ),
    "pink-trumps": alter(tricks.winning_suit, "Pink beats the other colours.", _pink_trumps),
    "last-trick-is-not-played": alter(
        deal.tricks_to_come,
        "Play ends one trick early.",
        lambda table, played: range(played + 1, table.tricks),
    ),
}

_RADIO: Final = {
    "shown-card-leaves-the-hand": alter(
        radio.after_signal, "A shown card is no longer part of the hand.", _shown_card_leaves
    ),
    "marks-are-swapped": alter(
        radio.deserved_marks, "Highest means lowest, and lowest highest.", _marks_swapped
    ),
    "mark-is-wiped": alter(
        radio.keeps_signal, "A mark is wiped when its sender plays a card.", _mark_wiped
    ),
    "reminder-is-never-returned": alter(
        radio.keeps_reminder,
        "The reminder card stays when the shown card goes.",
        lambda sent, lost: sent.reminder,
    ),
    "dead-zone-token-stays-green": alter(
        radio.red_at_once, "In a dead zone the token stays green.", lambda table: False
    ),
    "disruption-blocks-n-tricks": shipped(
        misread(radio.disruption_is_over, "Disruption N blocks N tricks.", _disruption_lasts_longer)
    ),
}

_SETTING_UP: Final = {
    "tokens-laid-from-the-end": alter(
        deal.token_laid_on,
        "The tokens are laid on the tasks that are drawn last.",
        lambda table, place: deal.token_laid_on.written(table, table.task_count - 1 - place),
    ),
    "draft-runs-anticlockwise": alter(
        assignment.after_take,
        "The draft goes round to the right.",
        lambda setup, seat, task: replace(
            assignment.after_take.written(setup, seat, task), turn=left_of(setup.turn, -1)
        ),
    ),
    "draft-turn-is-lost": alter(
        assignment.after_take,
        "After the first task is taken it is nobody's turn.",
        lambda setup, seat, task: replace(
            assignment.after_take.written(setup, seat, task), turn=the(None, len(seat))
        ),
    ),
    "distribution-only-caps-each-seat": alter(
        assignment.can_end_evenly,
        "A distribution only keeps each seat within its share rounded up.",
        lambda setup: all_of(
            at_most(
                [task.owner[seat] for task in setup.tasks],
                -(-len(setup.tasks) // setup.table.seats),
            )
            for seat in range(setup.table.seats)
        ),
    ),
    "distribution-forgets-the-remainder": alter(
        assignment.can_end_evenly,
        "A distribution keeps each seat within its share rounded down.",
        lambda setup: all_of(
            at_most(
                [task.owner[seat] for task in setup.tasks], len(setup.tasks) // setup.table.seats
            )
            for seat in range(setup.table.seats)
        ),
    ),
    "random-tasks-skip-the-commander": alter(
        assignment.dealt_round,
        "Random tasks are dealt round from the commander's left neighbour.",
        lambda drawn, commander: assignment.dealt_round.written(drawn, left_of(commander)),
    ),
    "hand-over-with-any-crew": alter(
        assignment.has_hand_over,
        "Crews of any size may hand over a task.",
        lambda table: table.mission.tasks.hand_over,
    ),
    "hand-over-is-never-late": alter(
        agenda.hand_over_outlasts,
        "The distress signal and the radio end the time for a hand-over, whatever the ruling.",
        lambda rulings, move: False,
    ),
    "hand-over-is-always-late": alter(
        agenda.hand_over_outlasts,
        "A hand-over may follow the distress signal and the radio, whatever the ruling.",
        lambda rulings, move: agenda.hand_over_outlasts.written(Rulings(), move),
    ),
    "collector-on-the-right": shipped(
        alter(
            roles.tied_roles,
            "A role tied to a card falls to the holder's right neighbour.",
            lambda table, hands: {
                name: left_of(seat, -2)
                for name, seat in roles.tied_roles.written(table, hands).items()
            },
        )
    ),
    "roles-are-picked-without-looking-ahead": alter(
        roles.open_roles_can_be_filled,
        "A pick may leave another role without a candidate.",
        always,
    ),
    "roles-are-drafted-anticlockwise": alter(
        draft.drafter,
        "The draft of roles goes round to the right.",
        lambda setup: left_of(setup.commander, -setup.draft_turns),
    ),
    "the-commander-drafts-any-role": alter(
        draft.is_not_barred, "The commander may take a role that is barred to them.", always
    ),
    "a-seat-without-a-choice-cannot-pass": alter(
        draft.may_pass,
        "A seat that can take no role may not pass either.",
        lambda setup, seat: at_most(
            draft.free_roles(setup).values(), setup.table.seats - 1 - setup.draft_turns
        ),
    ),
    "a-passing-seat-counts-itself": alter(
        draft.may_pass,
        "A seat that passes counts itself among those who are still to come.",
        lambda setup, seat: draft.may_pass.written(
            replace(setup, draft_turns=setup.draft_turns - 1), seat
        ),
    ),
    "a-bid-binds-every-role": alter(
        bids.after_role_bid,
        "A bid for a role replaces the earlier ones.",
        lambda setup, role, tricks: replace(
            setup, role_bids=dict.fromkeys([*setup.role_bids, role], tricks)
        ),
    ),
    "bids-bind-the-bidder": misread(
        bids.after_bid,
        "A bid for the left neighbour binds the bidder.",
        lambda mission: replace(mission, bids="own"),
    ),
    "exchange-is-skipped": misread(
        agenda.agenda_of,
        "No exchange takes place.",
        lambda mission: replace(mission, exchange_after=None),
    ),
    "passes-go-the-other-way": alter(
        passing.passed_to,
        "Cards passed to the left go right, and the other way round.",
        lambda seat, way, passes: passing.passed_to.written(
            seat, {"left": way.get("right", False), "right": way.get("left", False)}, passes
        ),
    ),
    "draws-from-the-left": alter(
        passing.drawn_from,
        "Each seat draws from its left neighbour.",
        lambda seat, seats: (seat + 1) % seats,
    ),
    "five-pairs-are-not-checked": alter(
        jarvis.columns_are_dealt,
        "In the challenge JARVIS's cards may lie in any way, and rocket 4 may be among them.",
        lambda state: len(state.columns) == 5 or jarvis.columns_are_dealt.written(state),
    ),
    "jarvis-follows-with-hidden-cards": alter(
        jarvis.counts_for_following,
        "JARVIS's face-down cards count for following suit.",
        lambda state, seat: state.hands[seat],
    ),
    "jarvis-uncovers-before-the-draws": alter(
        jarvis.column_left_covered,
        "JARVIS's card is turned up before the exchange, whatever the ruling.",
        jarvis.column_after_trick.written,
    ),
    "jarvis-stays-covered-after-the-draws": alter(
        jarvis.column_turned_up,
        "A card that stays face down for the exchange is never turned up.",
        lambda column: column,
    ),
    "jarvis-never-uncovers": alter(
        jarvis.column_after_trick,
        "JARVIS's face-down cards are never turned up.",
        lambda column, played: column._replace(face_up=without(column.face_up, played)),
    ),
}

_VERDICT: Final = {
    "anyone-does-a-task": altering(
        "task.owner",
        "A task is done whoever wins its card.",
        {
            tasks.done_in: lambda task, trick: overlap(task.card, trick.cards),
            tasks.nobody_else_wins: always,
        },
    ),
    "exchange-trick-is-not-judged": replace(
        miswritten(
            verdict.judge,
            "done = progress(",
            "skipped = before.tricks_played + 1 == setup.table.mission.exchange_after; "
            "trick = replace(trick, cards={}) if skipped else trick; done = progress(",
            "Tasks are not checked in the trick before an exchange.",
        ),
        clause="task.owner",
        shipped=True,
    ),
    "won-before-it-is-safe": alter(
        goals.count_is_safe,
        "A count is safe as soon as it reaches its lower bound.",
        lambda figure, lower, upper: goals.count_is_safe.written(figure, lower, None),
    ),
    "one-part-wins-the-mission": alter(
        verdict.all_safe,
        "The attempt is won as soon as any one task or goal is safe.",
        lambda standings: any_of(standing.safe for standing in standings.values()),
    ),
    "balance-is-always-safe": alter(
        goals.stays_balanced, "A goal of balance is won by the first trick.", always
    ),
    "goals-never-lapse": alter(
        goals.has_lapsed,
        "A goal outlasts the tasks that should end it.",
        lambda tasks_over: False,
    ),
    "too-few-too-soon": alter(
        goals.not_too_few,
        "A count is lost when it needs all the room that is left.",
        _too_few_too_soon,
    ),
    "leftover-rocket-stalls": shipped(
        altering(
            "goal.too-few",
            "A goal waits for ever for a rocket that is the leftover card.",
            dict.fromkeys([goals.not_too_few, goals.can_win_in_order], _waits_for_leftover),
        )
    ),
    "leftover-nine-stalls": shipped(
        alter(
            goals.count_is_safe,
            "A goal is never safe while a card that could break it is unplayed.",
            lambda figure, *bounds: goals.count_is_safe.written(_by_cards_alone(figure), *bounds),
        )
    ),
    "listed-cards-win-in-any-order": alter(
        tallies.wins_in_turn,
        "Cards that must win in order may win in any.",
        lambda cards, before, trick: {card: trick.best.get(card, False) for card in cards},
    ),
    "balance-tolerates-one-more": shipped(
        alter(
            goals.is_balanced,
            "The balance goal tolerates a gap that is one too large.",
            lambda steps, rival, gap: goals.is_balanced.written(steps, rival, gap + 1),
        )
    ),
    "challenge-waits-for-rocket-1": shipped(
        alter(
            deal.in_deck,
            "Cards that the challenge removes stay in its goals.",
            lambda table, cards: list(cards),
        )
    ),
}

FAULTY_RULES: Final[dict[str, Fault]] = {
    **dropped_clauses(),
    **_TRICKS,
    **_RADIO,
    **_SETTING_UP,
    **_VERDICT,
}
FAULTY_RULES["token.arrow-dropped"] = shipped(FAULTY_RULES["token.arrow-dropped"])
