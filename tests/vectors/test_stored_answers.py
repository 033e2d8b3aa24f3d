"""Every stored answer is still that of the reference, and that of the constraints."""

from collections import Counter

import pytest

from crew import engine, files
from crew.conform.server import view_data
from crew.conform.vectors import stored, suite
from crew.constraints import Deal, KnownGame, deal
from crew.constraints.rules import broken_by
from crew.engine.tricks import played_out
from crew.model.clauses import clauses
from crew.model.errors import Disagreement, InputError
from crew.model.moves import Play
from crew.model.record import Record
from tests.vectors.making.features import features_needed
from tests.vectors.making.judging import answer, clauses_broken, rulings_that_matter, undecided
from tests.vectors.making.written import examples, perft, tally


def each(kind):
    return pytest.mark.parametrize("vector", stored(kind), ids=lambda vector: vector["id"])


def test_the_reference_gives_every_answer(records):
    tolerated = {example.id: example.keys.get("tolerate", []) for example in examples()}
    for vector in suite():
        name, record, expect = vector["id"], records[vector["id"]], vector["expect"]
        outcome = engine.replay(record)
        assert answer(outcome, "moves" in expect) == expect, name
        assert sorted(features_needed(record)) == vector["features"], name
        for view in vector.get("views", ()):
            assert view_data(outcome.state, view["seat"]) == view, name
        if expect["result"] in ("won", "lost"):
            late = [] if played_out(outcome.state) else ["open"]
            assert vector["accept"] == [expect["result"], *late, *tolerated.get(name, [])], name


@pytest.mark.slow
def test_the_constraints_give_every_answer_and_every_broken_clause(records):
    for vector in suite():
        cited = {c for c in vector["broken"] if clauses()[c].kind in ("move", "loss")}
        assert clauses_broken(records[vector["id"]], vector["expect"]) == cited, vector["id"]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("task.owner-wins-the-card", {"result": "lost"}),
        ("task.owner-wins-the-card", {"trick": 2}),
        ("task.owner-someone-else", {"rule": "token.omega"}),
        ("trick.follow-pink-led", {"legal": ["R3"]}),
        ("trick.follow-pink-led", {"moves": []}),
        ("trick.follow-other-colour", {"move": 0}),
    ],
)
def test_the_constraints_refuse_a_changed_answer(records, name, change):
    expect = next(vector["expect"] for vector in suite() if vector["id"] == name)
    with pytest.raises(Disagreement):
        clauses_broken(records[name], expect | change)


def test_a_sample_names_the_rulings_that_it_depends_on(records):
    for vector in suite()[::15]:
        depends = rulings_that_matter(records[vector["id"]], vector["expect"])
        assert depends == vector.get("rulings", {}), vector["id"]


def test_a_sample_of_the_unfinished_games_can_still_be_won_and_lost(records):
    unfinished = [vector for vector in suite() if vector["accept"] in (["open"], ["illegal"])]
    for vector in unfinished[::30]:
        record = records[vector["id"]]
        legal = Record(record.start, record.moves[: vector["expect"].get("move")])
        assert undecided(legal), vector["id"]


def sequences(known_game, count, depth):
    if known_game.verdict.result != "open":
        return Counter()
    if count == "moves":
        moves = known_game.legal_moves()
    else:
        moves = [
            Play(c)
            for c in known_game.state.hands[known_game.turn]
            if not known_game.broken(Play(c))
        ]
    counts = Counter({depth: len(moves)})
    for move in moves if depth > 1 else ():
        counts += sequences(known_game.after(move), count, depth - 1)
    return counts


@each("perft")
def test_move_counts(vector):
    start, depth = files.record_from(files.Node(vector["position"])).start, len(vector["perft"])
    assert perft(engine.begin(start), vector["count"], depth) == vector["perft"]
    counts = sequences(KnownGame.of(start), vector["count"], depth)
    assert [counts[left] for left in range(depth, 0, -1)] == vector["perft"]


@each("misdeals")
def test_a_misdeal_is_refused_by_its_clause(vector, monkeypatch):
    (clause,) = vector["broken"]
    with pytest.raises(InputError, match=clause):
        files.record_from(files.Node(vector["file"]))

    monkeypatch.setattr("crew.files.games.misdeals", lambda start: [])
    start = files.record_from(files.Node(vector["file"])).start
    table = start.table
    checks = deal.deal_checks(
        table, deal.dealt(table, Deal(start.hands, start.jarvis, start.columns))
    )
    checks.append(deal.drawn_from_pile.check(table, [{task.card: True} for task in start.tasks]))
    # The constraints take the number of seats and of tasks from the table, and do not check them.
    given = vector["id"] in ("task.draw-too-few", "challenge.deck-five-players")
    assert bool(broken_by(checks)) != given


@each("campaigns")
def test_a_campaign_adds_up(vector):
    assert tally(vector["campaign"]) == vector["expect"]
