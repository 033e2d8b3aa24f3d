"""A claim at one table, without the differences that are only in its spelling.

Claims with the same normal form are judged alike. Some that are judged alike have different ones.
"""

from crew.model import goals as core
from crew.model.cards import DECK
from crew.model.phrases import unrolled
from tests.goals.plain import words_for


def normal_form(claim, table):
    return _claim(unrolled(claim, table.seats, table.tricks, table.deck).claim, table)


def _joined(joint, parts):
    parts = frozenset(p for part in parts for p in (part[1] if part[0] == joint else [part]))
    return next(iter(parts)) if len(parts) == 1 else (joint, parts)


def _claim(claim, table):
    match claim:
        case core.AllOf(claims) | core.SeatBySeat(core.Everyone(), claims):
            return _joined("all", (_claim(each, table) for each in claims))
        case core.AnyOf(claims):
            return _joined("any", (_claim(each, table) for each in claims))
        case core.SeatBySeat(among, claims):
            parts = ((seat, _claim(each, table)) for seat, each in enumerate(claims))
            return _joined("all", (("if", seat, among, part) for seat, part in parts))
        case core.UntilTasksDone(part):
            return "until", _claim(part, table)
        case core.AfterEveryTrick(tally, rival, spare):
            return "always", _tally(tally, table), _tally(rival.tally, table), rival.plus - spare
    own = _tally(claim.tally, table), 0
    sides = [(_bound(claim.at_least, table), own)] if claim.at_least != 0 else []
    if claim.at_most is not None and not _is_never_passed(claim.at_most, claim.tally):
        sides.append((own, _bound(claim.at_most, table)))
    sides = [(low, high, b - a) for (low, a), (high, b) in sides]
    return _joined("all", (_at_most(*side) for side in sides))


def _at_most(low, high, plus):
    """That there is some such trick, or none, is said trick by trick."""
    match low, high, plus:
        case None, _, _ if plus >= 0:
            return _joined("all", ())
        case (_, _, _), None, _ if plus >= _capacity(*low):
            return _joined("all", ())
        case None, (None, tricks, tests), -1:
            return _joined("any", (("passes", trick, tests) for trick in tricks))
        case (None, tricks, tests), None, 0:
            return _joined("all", (("fails", trick, tests) for trick in tricks))
    return "at most", low, high, plus


def _capacity(counted, tricks, tests):
    """A number that a tally cannot pass."""
    if counted is not None:
        return 1 if isinstance(counted, core.TaskCards) and counted.token else _size(counted)
    return min([len(tricks), *(_size(cards) for kind, cards, *_ in tests if kind is core.WonWith)])


def _size(cards):
    return len(DECK) if isinstance(cards, core.TaskCards) else len(cards)


def _is_never_passed(bound, tally):
    return isinstance(bound, core.SizeOf) and (
        core.WonWith(bound.cards) in tally.tests or getattr(tally, "cards", None) == bound.cards
    )


def _bound(bound, table):
    """Something that depends on the game, and a number that is added to it."""
    match bound:
        case core.Rival(tally, plus):
            return _tally(tally, table), plus
        case core.SizeOf(core.NamedCards() | core.AllCards() as cards):
            return None, len(_cards(cards, table))
        case core.SizeOf(core.TaskCards(token)) if token:
            return None, 1
    return (None, bound) if isinstance(bound, int) else (bound, 0)


def _cards(cards, table):
    if isinstance(cards, core.NamedCards):
        return cards.cards & {*table.deck}
    return frozenset(table.deck) if cards == core.AllCards() else cards


def _tally(tally, table):
    tricks, tests = set(range(1, table.tricks + 1)), set()
    for test in tally.tests:
        if isinstance(test, core.At | core.NotAt):
            named = {n for n in tricks if words_for(n, table.tricks) & {*test.tricks}}
            tricks = named if isinstance(test, core.At) else tricks - named
        else:
            tests.add(_test(test, table))
    counted = getattr(tally, "cards", None)
    if isinstance(tally, core.InOrder):
        counted = tuple(card for card in counted if card in table.deck)
        if len(counted) == 1:
            counted, tests = None, {*tests, (core.WonWith, frozenset(counted))}
    return _cards(counted, table), frozenset(tricks), frozenset(tests)


def _test(test, table):
    parts = [_cards(part, table) for part in vars(test).values()]
    match test, parts:
        case core.Containing(), [frozenset(cards), least, None] if least == {*table.deck}:
            parts = [least - cards, 0, 0]
    return type(test), *parts
