"""The count of layouts, against every deal of a small deck and against the constraints."""

from collections import Counter
from itertools import combinations
from math import comb, factorial
from random import Random

import numpy as np
import pytest
import z3

from crew import engine, files
from crew.constraints import formula
from crew.engine import History, Step
from crew.engine.deal import redeals
from crew.engine.jarvis import cards_of as all_cards_of
from crew.engine.view import view
from crew.model.bits import bits_of, cards_of
from crew.model.cards import Card
from crew.model.moves import Draw, Pass, Play, Radio
from crew.model.record import Column, Start
from crew.model.table import Table
from crew.players.clues import knowledge_of
from crew.players.layouts import Layouts
from crew.players.memory import memory_of
from crew.players.reasons import certainties
from crew.players.search import even_deals
from tests.players.games import TO_THE_END, any_rulings, at_random, dealt, mission

CREWS = {
    "three, and a card left over": ("P1 P2 P3 P4 P5 B1 B2 B3 B4 R4", (4, 3, 3)),
    "four": ("P1 P2 P3 P4 B1 B2 B3 R4", (2, 2, 2, 2)),
    "JARVIS": ("P1 P2 P3 P4 P5 B1 B2 B3 B4 B5 R1 R4", (4, 4, 4)),
}


def splits(pile, sizes):
    if not sizes:
        yield ()
    for hand in map(frozenset, combinations(sorted(pile), sizes[0]) if sizes else ()):
        yield from ((hand, *rest) for rest in splits(pile - hand, sizes[1:]))


def starts(table, sizes, mine=None):
    """Every deal, or every one that gives the first seats these hands."""
    fixed = mine or ()
    for rest in splits(frozenset(table.deck).difference(*fixed), sizes[len(fixed) :]):
        hands = (*fixed, *rest)
        if not table.has_jarvis:
            yield Start(table, hands)
        elif "R4" not in hands[2]:
            for tops in combinations(sorted(hands[2]), 2):
                under = sorted(hands[2] - {*tops})
                for order in under, under[::-1]:
                    yield Start(table, hands, jarvis=2, columns=tuple(map(Column, tops, order)))


def small_table(crew, chance):
    names, sizes = CREWS[crew]
    keys = {
        "exchange": {"after_trick": 1},
        "radio": {"dead_zone": True},
        "roles": {"neighbour": "left-of P1"},
        "redeal": ["P1 P2", "B1 B2"],
    }
    some = {key: value for key, value in keys.items() if chance.random() < 0.5}
    variant, deck = "jarvis" if crew == "JARVIS" else "standard", tuple(map(Card, names.split()))
    return Table(
        mission(**TO_THE_END, **some), len(sizes), variant, any_rulings(chance), deck
    ), sizes


def alike(states, move, seen):
    """Where these states can go by a move that looks the same from seat 0."""
    for state in states:
        tried = [move]
        if isinstance(move, Pass | Draw):
            tried = [type(move)(move.seat, card) for card in state.table.deck]
        for each in tried:
            try:
                after = engine.apply(state, each)
            except engine.attempt.IllegalMove:
                continue
            if after.step in (Step.PASS, Step.EXCHANGE) and isinstance(move, Pass | Draw):
                if isinstance(move, Draw) or move.seat or each == move:
                    yield after
            elif view(after, 0) == seen:
                yield after


def layout_of(state, unseen):
    return tuple(bits_of(all_cards_of(state, seat)) & unseen for seat in state.seats)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("crew", CREWS)
def test_against_every_deal_and_every_hidden_move(crew, seed):
    """A layout is possible just if some game that leads to it shows the seat the same views."""
    chance = Random(f"{crew} {seed}")
    table, sizes = small_table(crew, chance)
    mine = [frozenset(chance.sample(table.deck, sizes[0]))]
    while not (possible := [s for s in starts(table, sizes, mine) if not any(redeals(s))]):
        mine = [frozenset(chance.sample(table.deck, sizes[0]))]
    game = at_random(chance.choice(possible), chance)
    states = {s for s in map(engine.begin, possible) if view(s, 0) == view(game.states[0], 0)}
    for made, state in enumerate(game.states):
        if made:
            states = set(alike(states, game.moves[made - 1], view(state, 0)))
        known = knowledge_of(memory_of(game.cut(made), 0))
        expected, layouts = {layout_of(each, known.unseen) for each in states}, Layouts(known)
        assert layouts.count == len(expected), game.moves[:made]
        places = Counter(
            (c, s) for hands in expected for s in state.seats for c in cards_of(hands[s])
        )
        assert places == Counter(
            {(c, s): n for c, by in layouts.by_card().items() for s, n in by.items()}
        )
        drawn = even_deals(layouts, layouts.count, np.random.default_rng(0))
        assert sorted(tuple(deal[: table.seats]) for deal in drawn) == sorted(expected)
        check_the_reasons(known, places, len(expected))


def check_the_reasons(known, places, deals):
    """Each certainty is true, and none is left without a sentence."""
    told = list(certainties(known))
    has = {(card, each.seat) for each in told for card in each.has}
    lacks = {(card, each.seat) for each in told for card in each.lacks}
    assert has == {place for place, count in places.items() if count == deals}
    seats = [seat for seat, size in enumerate(known.sizes) if size]
    never = {(card, s) for card in cards_of(known.unseen) for s in seats if not places[card, s]}
    assert lacks <= never
    assert {card for card, _ in never - lacks} <= {card for card, _ in has}


@pytest.mark.parametrize(
    ("players", "seed", "keys"),
    [(4, 1, {}), (5, 2, {"radio": {"dead_zone": True}}), (3, 4, {"redeal": ["P1 P2 P3"]})],
)
def test_against_the_constraints(players, seed, keys):
    """On the real deck, Z3 lists the deals that allow the same cards and signals."""
    chance, start = Random(seed), dealt(seed, players, **TO_THE_END, **keys)
    game = History((engine.begin(start),))
    while (layouts := Layouts(knowledge_of(memory_of(game, 0)))).count > 50:
        signals = [move for move in engine.legal_moves(game.state) if isinstance(move, Radio)]
        is_signal = signals and len(game.state.tricks) > 3 and chance.random() < 0.5
        game = game.then(
            chance.choice(signals if is_signal else [*map(Play, engine.legal_cards(game.state))])
        )
    f, solver = formula(files.mission_data(start.table.mission), players=players), z3.SimpleSolver()
    solver.add(
        f.rules, f.dealt(game.state.commander, "R4"), *(f.dealt(0, card) for card in start.hands[0])
    )
    solver.add(
        [z3.Not(f.dealt(0, card)) for card in start.table.deck if card not in start.hands[0]]
    )
    for seat, hand in enumerate(start.hands):
        solver.add(z3.PbEq([(f.dealt(seat, card), 1) for card in start.table.deck], len(hand)))
    for state, move in zip(game.states, game.moves, strict=False):
        trick = len(state.tricks) + 1
        if isinstance(move, Radio):
            solver.add(f.signals(trick, move.seat, move.card, move.mark))
        else:
            solver.add(f.plays(trick, engine.turn(state), move.card))
    places = {(c, s): f.dealt(s, c) for c, seats in layouts.by_card().items() for s in seats}
    found, deals = Counter(), 0
    while solver.check() == z3.sat:
        true = [place for place in places if z3.is_true(solver.model().eval(places[place]))]
        solver.add(z3.Not(z3.And([places[place] for place in true])))
        found, deals = found + Counter(true), deals + 1
    assert solver.check() == z3.unsat
    assert deals == layouts.count > 1
    assert found == Counter(
        {(c, s): n for c, by in layouts.by_card().items() for s, n in by.items()}
    )


def test_the_largest_count_is_exact():
    game = History((engine.begin(dealt(1, 5, **TO_THE_END)),))
    commander = game.state.commander
    count = Layouts(knowledge_of(memory_of(game, commander))).count
    assert count == factorial(32) // factorial(8) ** 4
    assert Layouts(knowledge_of(memory_of(game, (commander + 1) % 5))).count == count // 4


def test_jarvis_s_face_down_cards_count_as_one_hand():
    game = History((engine.begin(dealt(1, 2, **TO_THE_END)),))
    assert Layouts(knowledge_of(memory_of(game, game.state.commander))).count == comb(20, 7)


@pytest.mark.parametrize("seed", range(4))
def test_deals_are_drawn_evenly(seed):
    """Even one at a time, and from a count that the draws do not divide."""
    chance = Random(seed)
    game = at_random(dealt(seed, **TO_THE_END, exchange={"after_trick": 2}), chance, moves=30)
    layouts, generator = Layouts(knowledge_of(memory_of(game, 0))), np.random.default_rng(seed)
    drawn = np.concatenate([even_deals(layouts, n, generator) for n in [1, 3, 7] * 400])
    for card, counts in layouts.by_card().items():
        for seat, count in counts.items():
            share, seen = count / layouts.count, np.mean(drawn[:, seat] & bits_of([card]) != 0)
            assert abs(seen - share) <= 4.5 * (share * (1 - share) / len(drawn)) ** 0.5
