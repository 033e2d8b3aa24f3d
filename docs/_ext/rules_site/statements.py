"""Each clause's formula: its rule in `crew.constraints`, applied to variables at one table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from crew import files
from crew.constraints import (
    Rule,
    agenda,
    assignment,
    deal,
    free,
    goals,
    jarvis,
    passing,
    radio,
    roles,
    tasks,
    tricks,
    verdict,
)
from crew.constraints.score import Standing
from crew.constraints.sets import some, some_cards
from crew.constraints.state import Radio, Signal
from crew.logic import Term, Var, all_of, and_, any_of, iff
from crew.model.cards import DECK, SUITS, Card
from crew.model.moves import DIRECTIONS, Assign, Distress, Move, Play, Swap, Take
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.pages import formulas

VOCABULARY: Final = formulas.VOCABULARY | {
    "holds(s, c)": "seat s holds card c",
    "in_hand(c)": "the hand in question holds card c",
    "uses(c)": "the move is made with card c",
    "by(s)": "seat s makes the move",
    "to(s)": "seat s is named",
    "which(k)": "the move concerns task k",
    "other(k)": "task k is the second task of the move",
    "turn(s)": "it is the turn of seat s",
    "leader(s)": "seat s is to lead",
    "led(u)": "suit u was led",
    "has_played(s)": "seat s has played to this trick",
    "best(c)": "card c is the highest of its suit in the trick",
    "winning(u)": "the highest card of suit u wins the trick",
    "next_trick(t)": "trick t comes next",
    "is_played(t)": "trick t is played",
    "trick_begun": "a card of this trick has been played",
    "radio_used": "the player has used the radio",
    "reminder": "the player holds the reminder card",
    "keeps_reminder": "the player still holds it afterwards",
    "shown(c)": "the player has shown card c",
    "leaves(c)": "card c leaves the hand",
    "mark(m)": "the player gives mark m",
    "later_mark(m)": "the mark is m after any cards have left the hand",
    "deserves(m)": "mark m is true of the card",
    "answered(s)": "seat s has answered",
    "has_moved": "this seat has already named its card",
    "passes(s, c)": "seat s passes card c",
    "receives(c)": "the seat receives card c",
    "direction(d)": "the cards go in direction d",
    "gone(c)": "card c has been played",
    "counted(t)": "trick t counts for the goal",
    "won_above(s, n)": "seat s has won more than n tricks",
    "bids_above(n)": "the bid is for more than n tricks",
    "safe(g)": "no remaining card can break goal g",
    "decided": "the attempt has a verdict",
    "move(v)": "the move is of kind v",
    "face_up(j, c)": "card c lies face up in column j",
    "face_down(j, c)": "card c lies face down in column j",
    "then_face_up(c)": "card c lies face up there after the trick",
}


class Statement(NamedTuple):
    """A rule, the case to which it is applied, and the term that it gives."""

    rule: Rule[..., Any]
    case: str
    term: Term


def _table(number: int, players: int = 4, variant: Variant | None = None) -> Table:
    return Table.of(files.logbook_mission(number), players, variant)


def _means(name: str, values: Mapping[Any, Term] | Sequence[Term]) -> Term:
    """A definition, as an equivalence with a new name for each of its values."""
    named = values.items() if isinstance(values, Mapping) else enumerate(values)
    return all_of(iff(Var(f"{name}({key})"), term) for key, term in named)


def _of(rule: Rule[..., Any], case: str, *arguments: object) -> Statement:
    return Statement(rule, case, rule(*arguments))


_TABLE: Final = _table(4)
_HAND: Final = some_cards("in_hand", among=DECK)
_CARD: Final = some_cards("uses", among=DECK)
_HANDS: Final = free.free_cards(_TABLE, "holds")
_TRICK: Final = free.free_trick(_TABLE, 1)
_BY, _TO = some("by", size=4), some("to", size=4)
_ANY: Final = "For any hand and card."


def _cards_and_tricks() -> Iterator[Statement]:
    led, played = {suit: Var(f"led({suit})") for suit in SUITS}, some("has_played", size=4)
    yield _of(deal.evenly_dealt, "With four players.", _TABLE, _HANDS)
    yield Statement(deal.commander_of, "", _means("commander", deal.commander_of(_HANDS)))
    yield _of(tricks.leader_plays_first, "A card from seat 0.", some("leader", size=4), played, 0)
    yield Statement(
        tricks.next_leader, "After trick 1.", _means("leader", tricks.next_leader(_TRICK))
    )
    yield _of(tricks.plays_in_turn, "A card from seat 1.", played, 1)
    yield _of(tricks.plays_own_card, _ANY, _HAND, _CARD)
    yield _of(tricks.follows_suit, _ANY, _HAND, led, _CARD)
    best = tricks.highest_of_suit(_TRICK.cards, "pink")[Card("P5")]
    yield Statement(tricks.highest_of_suit, "Pink 5 in trick 1.", _means("best", {"P5": best}))
    yield Statement(
        tricks.winning_suit, "Trick 1.", _means("winning", tricks.winning_suit(_TRICK.cards, led))
    )
    to_come = (Var(f"is_played({trick})") for trick in deal.tricks_to_come(_table(4, 3), 0))
    yield Statement(deal.tricks_to_come, "With three players.", all_of(to_come))


def _tasks_and_tokens() -> Iterator[Statement]:
    drawn, done = free.free_setup(_TABLE).tasks, formulas.free_progress(3)
    yield _of(deal.drawn_from_pile, "Three tasks.", _TABLE, [task.card for task in drawn])
    yield _of(tasks.nobody_else_wins, "The first task, in trick 1.", drawn[0], _TRICK)
    yield _of(tasks.done_by_the_end, "After the last trick.", done.after[0], 0)
    standings = {
        verdict.Part("task", 0): Standing([], done.after[0]),
        verdict.Part("goal", "no-nines"): Standing([], Var("safe(no-nines)")),
    }
    yield _of(verdict.all_safe, "One task and one goal, if nothing is lost.", standings)
    yield _of(verdict.still_open, "For any move.", Var("decided"))
    yield _of(tasks.takes_its_place, "Token 2, on task 1 of three.", (False, True, False), 2, done)
    arrows, omega = free.free_setup(_table(6)).tasks, free.free_setup(_table(7)).tasks
    yield _of(tasks.waits_for_fewer_arrows, "Task 0 has >, and task 1 has >>.", arrows, ">>", done)
    yield _of(tasks.comes_last, "Task 0 of three has omega.", omega, done)
    case, strict = "Under the strict ruling.", Rulings(same_trick_tasks="strict")
    yield _of(tasks.apart_if_strict, f"{case} Task 0 has omega.", strict, omega, "omega", done)
    for rule, number in (assignment.swaps_two_tokens, 23), (assignment.shifts_to_bare_task, 40):
        setup = free.free_setup(_table(number))
        pair = (some(name, size=len(setup.tasks)) for name in ("which", "other"))
        yield _of(rule, f"Mission {number}.", setup, *pair)


def _radio() -> Iterator[Statement]:
    signal = Signal(some_cards("shown", among=DECK), free.free_signal(_TABLE).mark)
    used = Radio(Var("radio_used"), signal, Var("reminder"))
    leaving = some_cards("leaves", among=DECK)
    yield _of(radio.not_used_yet, "", used)
    yield _of(radio.before_a_trick, "", _TABLE, 0, Var("trick_begun"))
    yield _of(radio.shows_own_card, _ANY, _HAND, _CARD)
    yield _of(radio.shows_no_rocket, "", _CARD)
    marks = radio.deserved_marks(_TABLE, _HAND, Card("P5"))
    yield Statement(radio.deserved_marks, "Pink 5.", _means("deserves", marks))
    kept = radio.keeps_signal(used, leaving).mark
    yield Statement(radio.keeps_signal, "", _means("later_mark", kept))
    keeps = iff(Var("keeps_reminder"), radio.keeps_reminder(used, leaving))
    yield Statement(radio.keeps_reminder, "", keeps)
    yield _of(radio.unmarked_in_dead_zone, "Mission 6.", _table(6), signal)
    in_time = (
        and_(Var(f"next_trick({played + 1})"), radio.disruption_is_over(_table(19), played))
        for played in range(_TABLE.tricks)
    )
    yield Statement(radio.disruption_is_over, "Mission 19, with disruption 3.", any_of(in_time))
    yield _of(radio.not_the_silent_member, "Seat 0 in mission 11.", free.free_setup(_table(11)), 0)


def _setting_up() -> Iterator[Statement]:
    setup, which = free.free_setup(_TABLE), some("which", size=3)
    steps, card = agenda.agenda_of(free.free_setup(_table(23)), False), DECK[0]
    moves: Sequence[Move] = (
        *(Swap(card, DECK[1]), Take(0, card), Assign(0, card, 1)),
        *(Distress("left"), Play(card)),
    )
    allowed = (
        and_(Var(f"move({type(move).__name__.lower()})"), agenda.step_is_open(steps, move))
        for move in moves
    )
    yield Statement(agenda.step_is_open, "The first move of mission 23.", any_of(allowed))
    answered = some("answered", size=4)
    yield _of(roles.answers_once, 'A "yes".', setup, roles.ABOUT_TASKS, answered, _BY, "yes")
    picking = free.free_setup(_table(33))
    yield _of(roles.may_be_named, "Mission 33.", picking, picking.table.mission.roles[0], _TO)
    yield _of(roles.has_no_picked_role, "Mission 50.", free.free_setup(_table(50)), _TO)
    for name, seat in roles.tied_roles(_table(46), _HANDS).items():
        tied = {f"{name}, {place}": term for place, term in enumerate(seat)}
        yield Statement(roles.tied_roles, "Mission 46.", _means("role", tied))
    yield _of(roles.bids_in_turn, "With ten tricks.", setup, _BY, some("bids_above", size=11))
    yield _of(assignment.takes_free_task, "Three tasks.", setup, _BY, which)
    yield _of(assignment.decides_for_another, "Three tasks.", setup, _BY, which, _TO)
    yield _of(assignment.can_end_evenly, "Six tasks, four seats.", free.free_setup(_table(24)))
    second = assignment.dealt_round(setup.tasks, setup.commander)[1].owner
    owners = {f"1, {seat}": term for seat, term in enumerate(second)}
    yield Statement(assignment.dealt_round, "The second task.", _means("owner", owners))
    five = free.free_setup(_table(27, 5))
    choices = some("by", size=5), which, some("to", size=5)
    yield _of(assignment.hands_over_own_task, "Three tasks, five players.", five, *choices)


def _passing() -> Iterator[Statement]:
    yield _of(passing.passes_own_card, _ANY, _HAND, _CARD, Var("has_moved"))
    ways = {way: Var(f"direction({way})") for way in DIRECTIONS}
    received = passing.passed_to(1, ways, free.free_cards(_TABLE, "passes"))
    yield Statement(passing.passed_to, "What seat 1 receives.", _means("receives", received))
    yield _of(passing.passes_no_rocket, "", _CARD)
    yield _of(
        passing.draws_held_card, "The right neighbour's hand.", _HAND, _CARD, Var("has_moved")
    )
    shown = Radio(True, Signal(some_cards("shown", among=DECK), {}), Var("reminder"))
    yield _of(passing.spares_shown_card, "The right neighbour's radio.", Rulings(), shown, _CARD)


def _goals() -> Iterator[Statement]:
    so_far, four = [Var(f"counted({t})") for t in range(1, 9)], goals.Figure([True] * 4)
    figure = goals.Figure(so_far, [[True] * 2])
    case = "Exactly four tricks are asked for, and eight of ten are over."
    yield _of(goals.not_too_many, case, figure, four)
    yield _of(goals.not_too_few, case, figure, four)
    yield _of(goals.can_win_in_order, case, figure, four)
    won = [some("won_above", seat, size=5) for seat in range(2)]
    yield _of(goals.is_balanced, "A gap of one, after five tricks.", *won, 1)


def _variants() -> Iterator[Statement]:
    state = free.free_state(_table(4, 2))
    yield _of(jarvis.columns_are_dealt, "JARVIS has seat 2.", state)
    yield _of(jarvis.lies_face_up, "", state, 2, _CARD)
    after = jarvis.column_after_trick(state.columns[0], some_cards("leaves", among=DECK))
    yield Statement(jarvis.column_after_trick, "Column 0.", _means("then_face_up", after.face_up))
    yield _of(jarvis.has_a_voice, "JARVIS has seat 2.", 2, some("by", size=3))
    yield _of(jarvis.loses_face_down, "", state, 2, _CARD)
    table = _table(13, 3, "challenge")
    deal_of_tricks = [free.free_trick(table, trick) for trick in range(1, table.tricks + 1)]
    met = goals.meets(table.goals[0], free.free_setup(table), deal_of_tricks)
    yield Statement(deal.in_deck, "Mission 13's goal in the challenge.", met)


def statements() -> dict[str, list[Statement]]:
    """By the id of the clause that each rule is labelled with."""
    found: dict[str, list[Statement]] = {}
    topics = _cards_and_tricks, _tasks_and_tokens, _radio, _setting_up, _passing, _goals, _variants
    for statement in (statement for topic in topics for statement in topic()):
        found.setdefault(statement.rule.clause, []).append(statement)
    return found
