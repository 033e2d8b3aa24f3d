"""One attempt at a mission: begin it, list the legal moves, and apply one."""

from collections.abc import Iterable
from typing import assert_never

from crew.engine import (
    answers,
    assignment,
    bids,
    deal,
    goals,
    jarvis,
    passing,
    radio,
    roles,
    steps,
    tricks,
)
from crew.engine.state import State, Step
from crew.engine.verdict import judge
from crew.model.cards import Card, Seat, in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.moves import (
    DIRECTIONS,
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)
from crew.model.record import Start


@states("trick.lead")
def begin(start: Start) -> State:
    """The attempt before its first move. The commander will lead the first trick."""
    commander = deal.commander(start)
    covered = {column.face_down for column in start.columns}
    state = State(
        table=start.table,
        start=start,
        commander=commander,
        leader=commander,
        hands=tuple(hand - covered for hand in start.hands),
        columns=start.columns,
        tasks=start.tasks,
        roles=start.roles,
        step=Step.MOVE_TOKENS if start.leader is None else Step.TRICKS,
        tallies=(0,) * len(start.table.tallies),
    )
    if start.table.mission.tasks.assign == "random" and not steps.owners_given(state):
        state = assignment.deal_round(state)
    return roles.follow_cards(state) if start.table.mission.roles else state


@states("verdict.final")
def apply(state: State, move: Move) -> State:
    """The state after a move, or `IllegalMove`. A decided attempt has no moves."""
    if state.verdict.result != "open":
        reason = f"the attempt was {state.verdict.result} in trick {state.verdict.trick}."
        raise _refusal(state, move, IllegalMove("verdict.final", reason))
    return _make(state, move)


def play_on(state: State, move: Move) -> State:
    """Like `apply`, but play may go on from the verdict, which stands, to the last trick.

    A log that runs on may also leave out an exchange that had not begun.
    """
    if state.verdict.result == "open" or tricks.played_out(state):
        return apply(state, move)
    if isinstance(move, Play | Radio) and not passing.exchange_under_way(state):
        return _make(jarvis.uncover(state._replace(step=Step.TRICKS)), move)
    return _make(state, move)


def _make(state: State, move: Move) -> State:
    try:
        if move.seat is not None and move.seat not in state.seats:
            raise IllegalMove("setup.order", f"there is no seat {move.seat}.")
        return _by_its_rule(state, move)
    except IllegalMove as illegal:
        raise _refusal(state, move, illegal) from None


def _by_its_rule(state: State, move: Move) -> State:
    """Each kind of move belongs to one step, and has one rule."""
    match move:
        case Play():
            steps.require(state, Step.TRICKS)
            state = tricks.play(state, move)
            return _end_trick(state) if len(state.trick) == state.table.seats else state
        case Radio():
            steps.require(state, Step.TRICKS)
            return radio.send(state, move)
        case Swap():
            steps.require(state, Step.MOVE_TOKENS)
            return assignment.swap(state, move)
        case Shift():
            steps.require(state, Step.MOVE_TOKENS)
            return assignment.shift(state, move)
        case Answer():
            if not (asked := answers.question(state)):
                raise IllegalMove("setup.order", "no question is being asked.")
            steps.require(state, asked.step)
            return answers.answer(state, move, asked)
        case Appoint():
            steps.require(state, Step.ROLES)
            return roles.appoint(state, move)
        case Draft():
            steps.require(state, Step.DRAFT)
            return roles.draft(state, move)
        case Bid():
            steps.require(state, Step.BIDS)
            return bids.bid(state, move)
        case Take() | Assign():
            steps.require(state, Step.ASSIGN)
            return assignment.assign(state, move)
        case HandOver():
            steps.require(state, Step.HAND_OVER)
            return assignment.hand_over(state, move)
        case Distress():
            steps.require(state, Step.DISTRESS)
            return passing.send_distress(state, move)
        case Pass():
            steps.require(state, Step.PASS)
            return passing.pass_card(state, move)
        case Draw():
            steps.require(state, Step.EXCHANGE)
            return passing.draw_card(state, move)
        case _:
            assert_never(move)


@states("verdict.final")
def _end_trick(state: State) -> State:
    """A full trick is collected and judged, unless there is a verdict already."""
    state = jarvis.uncover(passing.start_exchange(tricks.collect(state)))
    if state.verdict.result != "open":
        return state
    state = goals.after_trick(state) if state.table.goals else state
    verdict = judge(state)
    return state if verdict.result == "open" else state._replace(verdict=verdict)


def _refusal(state: State, move: Move, illegal: IllegalMove) -> IllegalMove:
    """Put who tried what in front of a rule's reason."""
    if not isinstance(move, Play):
        who, what = str(move).split(" ", 1)
    elif move.seat is None:
        who, what = str(tricks.next_player(state)), f"play {move.card}"
    else:
        who, what = str(move.seat), f"play {move.card}"
    who = "the crew" if who == "crew" else f"seat {who}"
    what = f"send a distress signal {move.direction}" if isinstance(move, Distress) else what
    return IllegalMove(illegal.rule, f"{who} cannot {what}: {illegal.reason}")


def legal_cards(state: State) -> tuple[Card, ...]:
    """The cards that can be played now, in deck order."""
    if state.verdict.result != "open" or Step.TRICKS not in steps.open_steps(state):
        return ()
    return in_order(tricks.playable(state.hands[tricks.next_player(state)], state.trick))


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every move that `apply` accepts now. Cards come last."""
    if state.verdict.result != "open":
        return ()
    tried = [move for step in steps.open_steps(state) for move in _worth_trying(state, step)]
    return (*(move for move in tried if _is_legal(state, move)), *map(Play, legal_cards(state)))


def _is_legal(state: State, move: Move) -> bool:
    try:
        _by_its_rule(state, move)
    except IllegalMove:
        return False
    return True


def _worth_trying(state: State, step: Step) -> Iterable[Move]:
    """Moves of a step, other than cards, among which are all its legal ones."""
    match step:
        case Step.MOVE_TOKENS:
            return assignment.token_moves(state)
        case Step.ROLES:
            return (*answers.answers(state), *roles.appointments(state))
        case Step.DRAFT:
            return roles.drafts(state)
        case Step.BIDS:
            return (Bid(bids.next_bidder(state), n) for n in range(state.table.tricks + 1))
        case Step.ASSIGN:
            return (*answers.answers(state), *assignment.assignments(state))
        case Step.HAND_OVER:
            return assignment.hand_overs(state)
        case Step.DISTRESS:
            return map(Distress, DIRECTIONS)
        case Step.PASS:
            return passing.passes(state)
        case Step.TRICKS:
            return radio.signals(state)
        case Step.EXCHANGE:
            return passing.draws(state)
        case _:
            assert_never(step)


def turn(state: State) -> Seat | None:
    """Who must act for the attempt to go on. None after the verdict, or if it is the whole crew.

    When all seats pass or draw at once, it is the lowest seat that has not done so yet.
    """
    if state.verdict.result != "open":
        return None
    match steps.open_steps(state)[-1]:
        case Step.ROLES:
            return roles.picker(state, roles.unfilled(state)[0])
        case Step.DRAFT:
            return roles.next_drafter(state)
        case Step.BIDS:
            return bids.next_bidder(state)
        case Step.ASSIGN:
            return assignment.next_to_choose(state)
        case Step.PASS | Step.EXCHANGE:
            return passing.still_to_name(state)[0]
        case _:
            return tricks.next_player(state)
