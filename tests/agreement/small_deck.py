"""Every complete game on a small deck: the reference's tree of play against the open formula.

The formula is evaluated on every way to deal the deck and then play it, legally or not. The games
that it allows, cut off at its verdict, must be exactly those that the reference can play.
"""

from collections import Counter
from itertools import combinations, permutations

from crew import engine
from crew.constraints import Deal, Search, obeyed
from crew.logic import all_of
from crew.model.cards import Card
from crew.model.moves import Play
from crew.model.record import Start
from tests.agreement.lanes import Lanes


def cards(names):
    return tuple(map(Card, names.split()))


def every_game(table, tasks=(), roles=()):
    """Compare all games of a position's tasks and roles, and give their verdicts, counted."""
    allowed = _games_of_the_formula(table, tasks, roles)
    verdicts = Counter()
    for hands in _deals(table):
        for state in _ends(engine.begin(Start(table, hands, tasks, roles))):
            verdict, played = state.verdict, tuple(_by_seat(state))
            assert verdict.rule in allowed.pop((hands, played), ()), (
                f"the formula lacks {verdict} after {played}, from {hands}"
            )
            verdicts[verdict.rule] += 1
    assert not allowed, f"only the formula has the game {min(allowed, key=str)}"
    return verdicts


def _ends(state):
    if state.verdict.result != "open":
        yield state
    for card in engine.legal_cards(state):
        yield from _ends(engine.apply(state, Play(card)))


def _by_seat(state):
    """The cards of each trick, in the order of the seats."""
    for trick in state.tricks:
        yield from trick.cards[-trick.leader :] + trick.cards[: -trick.leader]


def _layouts(table):
    """The seat that holds each place of an ordered deck: trick by trick, then a leftover card."""
    for extra in range(table.seats if len(table.deck) % table.seats else 1):
        seat_at = [place % table.seats for place in range(table.tricks * table.seats)] + [extra]
        yield seat_at[: len(table.deck)]


def _hands(table, seat_at, order):
    hands = [[] for _ in range(table.seats)]
    for seat, card in zip(seat_at, order, strict=True):
        hands[seat].append(card)
    return tuple(map(frozenset, hands))


def _deals(table):
    for seat_at in _layouts(table):
        yield from _dealt(frozenset(table.deck), [seat_at.count(s) for s in range(table.seats)])


def _dealt(pile, sizes):
    if not sizes:
        yield ()
        return
    for hand in map(frozenset, combinations(pile, sizes[0])):
        yield from ((hand, *rest) for rest in _dealt(pile - hand, sizes[1:]))


def _games_of_the_formula(table, tasks, roles):
    """For each deal and the cards played up to the verdict, the clauses that give that verdict."""
    search, games = Search(table, Deal(), tasks, roles), {}
    outcome, number = search.outcome, {card: n for n, card in enumerate(table.deck)}
    orders = list(permutations(table.deck))
    columns = [bytes(map(number.get, place)) for place in zip(*orders, strict=True)]
    for seat_at in _layouts(table):
        lanes = Lanes(len(orders))
        for card in table.deck:
            held = [0] * table.seats
            for place, (seat, column) in enumerate(zip(seat_at, columns, strict=True)):
                held[seat] |= (here := lanes.where(column, number[card]))
                if place // table.seats < table.tricks:
                    lanes.set(search.tricks[place // table.seats].plays[seat][card], here)
            for hand, value in zip(search.dealt.hands, held, strict=True):
                lanes.set(hand[card], value)
        legal = lanes[obeyed(search.constraints)]
        assert legal & lanes[all_of(search.facts)] == legal, "a stated fact rules out a legal game"
        for trick, judgement in enumerate(outcome.judgements, 1):
            lost = lanes[outcome.lost_in(trick)]
            endings = [("verdict.won", lanes[outcome.won_in(trick)])]
            endings += [(c.clause, lost & ~lanes[c.holds]) for c in judgement.checks]
            for clause, value in endings:
                for order in lanes.among(orders, legal & value):
                    game = _hands(table, seat_at, order), order[: trick * table.seats]
                    games.setdefault(game, set()).add(clause)
    return games
