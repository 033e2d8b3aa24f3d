"""Z3's answers about the unrolled formula are those that the known game reaches on known cards."""

import random
from dataclasses import replace

import pytest

from crew.constraints import Deal, Impossible, KnownGame, Search
from crew.constraints.agenda import Step
from crew.constraints.goals import meets
from crew.constraints.verdict import Part
from crew.logic import Model, Solver, all_of, any_of, iff, not_
from crew.model.clauses import clauses
from crew.model.moves import Answer, Distress, Pass, Play, Radio
from tests.constraints.finding import Found, find
from tests.constraints.tables import (
    DESIGNED,
    SMALL_DECK,
    any_legal_move,
    cards,
    seeded,
    small_table,
    table,
)

LOSSES = [clause.id for clause in clauses().values() if clause.kind == "loss"]


def possible(search, *conditions):
    return isinstance(search.solver.check(dict(enumerate(conditions))), Model)


def duty_terms(setup):
    tokens = setup.table.mission.tasks.tokens
    return [
        *(term for task in setup.tasks for term in task.owner),
        *(task.token.get(token, False) for task in setup.tasks for token in tokens),
        *(term for _, seat in sorted(setup.roles.items()) for term in seat),
        *(term for bid in (*setup.bids, *setup.role_bids.values()) for term in bid),
    ]


def same_values(terms, values):
    return all_of(map(iff, terms, values))


def settled_setup(known_game):
    """Every way in which the known game lets the set-up end, before any distress."""
    ends = set()
    for move in known_game.legal_moves():
        if isinstance(move, Distress):
            ends.add(tuple(duty_terms(known_game.setup)))
        elif not isinstance(move, Answer | Play | Radio):
            ends |= settled_setup(known_game.after(move))
    return ends


@pytest.mark.parametrize(
    "at",
    [
        small_table(5),
        small_table(5, self_pick="allowed"),
        table(11, 2),
        small_table(20),
        small_table(50),
        small_table("bids"),
        small_table("tokens"),
        small_table("all-tasks"),
        small_table("one-colour"),
        small_table("three-roles"),
        small_table("long-draft"),
        small_table('bids = {commander = "by-the-others", a = "open"}\nroles.a = "draft"'),
        table('roles = {a = "draft", b = "draft-not-commander"}\nradio.silent = "b"', 2),
        table('roles = {a = "draft", b = "draft-not-commander"}', 4),
        small_table('tasks = {count = 4, assign = "distribution"}'),
        table("tasks = {count = 2, hand_over = true}", 5),
    ],
)
def test_the_formula_allows_just_the_set_ups_that_the_known_game_reaches(at):
    record = seeded(at)
    search = Search.of(record, horizon=1)
    terms, found = duty_terms(search.setup), set()
    while isinstance(answer := find(search), Found):
        values = tuple(answer.model[term] for term in terms)
        replayed = KnownGame.of(answer.record.start, answer.record.moves)
        assert tuple(duty_terms(replayed.setup)) == values
        found.add(values)
        search.require(not_(same_values(terms, values)))
    assert found
    assert found == settled_setup(KnownGame.of(record.start))


@pytest.mark.parametrize(
    "at",
    [
        replace(table(12, 2), deck=SMALL_DECK + cards("G1 G2 G3")),
        table(46, 3, collector_fixed="after-distress"),
        table(29, 5),
    ]
    + [small_table(which) for which in (3, 6, 12, 17, 44, 48, *DESIGNED)],
)
def test_z3_gives_the_oracles_passes_draws_cards_and_verdict(at):
    """The formula knows nothing of the game but what is assumed here, move by move."""
    rng, record = random.Random(3), seeded(at)
    search, known_game = Search.of(record, distress=True), KnownGame.of(record.start)
    while (distress := Distress(rng.choice(["left", "right"]))) not in known_game.legal_moves():
        known_game = known_game.after(any_legal_move(rng, known_game))
    known_game = known_game.after(distress)
    search.require(search.direction[distress.direction])

    def term_for(move):
        if isinstance(move, Play):
            return (
                search.tricks[len(known_game.tricks)].plays[known_game.turn].get(move.card, False)
            )
        named = search.passes if isinstance(move, Pass) else search.draws
        return named[move.seat].get(move.card, False)

    while known_game.verdict.result == "open":
        legal = sorted((m for m in known_game.legal_moves() if not isinstance(m, Radio)), key=str)
        move = rng.choice(legal)
        options = [replace(move, card=card) for card in at.deck]
        assert not possible(search, any_of(term_for(m) for m in options if m not in legal))
        assert all(possible(search, term_for(m)) for m in options if m in legal)
        search.require(term_for(move))
        known_game = known_game.after(move)
        if isinstance(move, Pass) and known_game.agenda[0] is not Step.PASS:
            search.require(same_values(duty_terms(search.setup), duty_terms(known_game.setup)))

    outcome, verdict = search.outcome, known_game.verdict
    decided = outcome.won_in if verdict.result == "won" else outcome.lost_in
    agreed = [
        decided(verdict.trick),
        *(iff(outcome.breaks(clause), clause in verdict.broken) for clause in LOSSES),
        *(
            trick.winner[seat]
            for trick, seat in zip(search.tricks, known_game.winners, strict=False)
        ),
    ]
    assert possible(search)
    assert not possible(search, not_(all_of(agreed)))


@pytest.mark.parametrize("which", [9, 13, 16, 17, 26, 33, 34, 41, 44, 46, 48, *DESIGNED])
def test_on_a_small_deck_every_early_verdict_equals_the_late_one(which):
    search = Search(small_table(which), backend="cadical")
    outcome, last = search.outcome, search.table.tricks
    claims = [iff(outcome.won, outcome.won_by(last)), iff(outcome.lost, not_(outcome.won))]
    for goal in search.table.goals:
        late = meets(goal, search.setup, search.tricks)
        claims.append(iff(outcome.parts[Part("goal", goal.id)], late))
    assert isinstance(find(search, outcome.lost), Found)
    assert isinstance(find(search, not_(all_of(claims))), Impossible)


def test_a_redeal_binds_the_hands_as_dealt_and_not_those_after_a_pass():
    search = Search(small_table('redeal = ["P1 P2", "R4 G1"]'), distress=True, horizon=0)

    def in_one_hand(state):
        return any_of(all_of(hand[card] for card in cards("P1 P2")) for hand in state.hands)

    assert not possible(search, in_one_hand(search.dealt))
    assert possible(search, in_one_hand(search.states[0]))
    shared = Search(small_table('redeal = ["P1 P2"]'), horizon=1)
    assert not possible(shared, in_one_hand(shared.dealt))
    other = Search(small_table(""), horizon=1)
    assert possible(other, in_one_hand(other.dealt))


@pytest.mark.parametrize("which", [12, "bids", "long-draft"])
def test_the_facts_follow_from_the_constraints(which):
    at = replace(small_table(which), deck=cards("P1 P2 B1 B2 Y1 R3 R4"))
    for deal in (Deal(), Deal(seeded(at).start.hands)):
        search = Search(at, deal, distress=deal.hands is None)
        solver = Solver((check.holds for check in search.constraints), backend="cadical")
        assert isinstance(solver.check(), Model)
        assert isinstance(solver.check({"": not_(all_of(search.facts))}), Impossible)
