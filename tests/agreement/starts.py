"""Which starts are games: the reference's misdeals, against Z3 on a formula with an open deal."""

from collections import Counter
from dataclasses import replace
from random import Random

from crew.constraints import Deal, Search
from crew.engine.deal import misdeals
from crew.model.cards import DECK, ROCKET_4, in_order
from crew.model.record import Column, Record
from crew.model.table import Table
from tests.agreement import profile
from tests.agreement.formula import is_start, satisfiable
from tests.agreement.known import members
from tests.agreement.pair import Disagreement
from tests.agreement.tables import CREWS, start_at, written

_MISSIONS = (
    written('tasks = {count = 3, tokens = ["1", "omega"]}'),
    written('tasks = {count = 2, from = ["1s", "2s", "3s"], one_colour = true}'),
    written('redeal = ["R3 R4", "R1 R2 P1", "B1 B2"]\ntasks.count = 2'),
)


def compare_starts(crew, deals=1):
    """Compare shuffled starts and slightly altered ones. Count the clauses that refuse them."""
    chance, refusals = Random(f"{profile.SEED} {crew}"), Counter()
    for table in (Table.of(mission, *crew) for mission in _MISSIONS * deals):
        dealt = start_at(table, chance)
        search = Search(table, Deal(jarvis=dealt.jarvis), horizon=1)
        ours = [{task.token} - {None} for task in dealt.tasks]
        if ours != (theirs := [members(task.token) for task in search.setup.tasks]):
            raise Disagreement(Record(dealt), "the tokens laid", ours, theirs)
        for start in [dealt, *_other_hands(dealt, chance), *_other_tasks(dealt, chance)]:
            faults = misdeals(start)
            if (accepted := satisfiable(search, is_start(search, start))) == bool(faults):
                raise Disagreement(Record(start), "this is a game", not faults, accepted)
            refusals.update({fault.rule for fault in faults} or [None])
    return refusals


def compare_all_starts(deals=1):
    return sum((compare_starts(crew, deals) for crew in CREWS), Counter())


def _other_hands(start, chance):
    """A card is moved, copied, lost or traded. Some of that leaves a game, and some does not."""
    seats = range(start.table.seats)
    commander = next(seat for seat in seats if ROCKET_4 in start.hands[seat])
    for seat in seats:
        other = (seat + 1) % len(seats)
        mine, theirs = (chance.choice(in_order(start.hands[each])) for each in (seat, other))
        yield _traded(_traded(start, seat, mine, theirs), other, theirs, mine)
        yield _traded(
            start, seat, mine, chance.choice([c for c in DECK if c not in start.hands[seat]])
        )
        if start.jarvis not in (seat, other):
            lost = _with_hand(start, seat, start.hands[seat] - {mine})
            copied = _with_hand(start, other, start.hands[other] | {mine})
            yield from (lost, copied, _with_hand(lost, other, copied.hands[other]))
        for named in start.table.mission.redeal if seat != start.jarvis else ():
            yield _gathered(start, seat, named.cards.intersection(start.table.deck))
        if seat == start.jarvis:
            yield _traded(_traded(start, seat, mine, ROCKET_4), commander, ROCKET_4, mine)
        for removed in [card for card in DECK if card not in start.table.deck][-1:]:
            yield _traded(start, seat, mine, removed)


def _gathered(start, seat, cards):
    """A seat trades until it holds all these cards."""
    spare = in_order(start.hands[seat] - cards - {ROCKET_4})
    for card, given in zip(in_order(cards - start.hands[seat]), spare, strict=False):
        holder = next(other for other, hand in enumerate(start.hands) if card in hand)
        start = _traded(_traded(start, seat, given, card), holder, card, given)
    return start


def _other_tasks(start, chance):
    """The last task becomes the first again, or a card of each suit in turn."""
    *kept, last = start.tasks
    cards = [chance.choice(DECK[first : first + 9]) for first in range(0, len(DECK), 9)]
    for card in [kept[0].card, chance.choice(start.table.task_pile), *cards]:
        yield replace(start, tasks=(*kept, last._replace(card=card)))


def _with_hand(start, seat, hand):
    return replace(start, hands=(*start.hands[:seat], hand, *start.hands[seat + 1 :]))


def _traded(start, seat, old, new):
    if seat == start.jarvis:
        columns = (Column(*(new if card == old else card for card in c)) for c in start.columns)
        start = replace(start, columns=tuple(columns))
    return _with_hand(start, seat, start.hands[seat] - {old} | {new})
