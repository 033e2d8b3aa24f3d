"""The core can hold every task of the sequel, and each of its readings judges them rightly."""

from dataclasses import replace

from crew import engine, files
from crew.constraints import KnownGame
from crew.constraints.goals import meets
from crew.engine.deal import commander
from crew.model.goals import Goal
from crew.model.mission import Mission
from crew.model.moves import Bid, Play
from crew.model.record import Record
from crew.model.table import Table
from crew.render.goals import goal_sentence
from tests.goals.sequel import TASKS
from tests.goals.terms import as_terms


def record_of(case):
    """A case under the core's own goal. Every seat bids what the owner did."""
    name = case["mission"].removeprefix("deep-sea/")
    mission = {"roles": {"owner": "crew-picks"}}
    record = files.record_from(files.Node(case | {"mission": mission}))
    start, table = record.start, record.start.table
    turns = [(commander(start) + place) % table.seats for place in range(table.seats)]
    bids = [Bid(s, move.tricks) for move in record.moves if isinstance(move, Bid) for s in turns]
    mission = replace(table.mission, goals=(Goal(name, TASKS[name]),), bids="own" if bids else None)
    plays = [move for move in record.moves if isinstance(move, Play)]
    return Record(replace(start, table=replace(table, mission=mission)), (*bids, *plays))


def test_the_outside_games_end_as_expected_in_every_reading(cases):
    games = cases("sequel-games")
    assert {case["mission"].removeprefix("deep-sea/") for case in games} == set(TASKS)
    for case in games:
        record, result = record_of(case), case["expect"]["result"]
        state, _, illegal = engine.replay(record)
        assert (illegal, state.verdict.result) == (None, result), case["id"]

        known = KnownGame.of(record.start)
        for move in record.moves:
            known = known.after(move) if known.verdict.result == "open" else known
        assert (known.verdict.result, known.verdict.trick) == state.verdict[:2], case["id"]
        assert result == "won" or state.verdict.rule in known.verdict.broken, case["id"]

        tricks = as_terms(state)
        assert meets(state.table.goals[0], known.setup, tricks) is (result == "won"), case["id"]


def test_tasks_that_differ_are_told_differently():
    table = Table.of(Mission(), 4)
    sentences = {goal_sentence(Goal("", claim), table) for claim in TASKS.values()}
    assert (len(TASKS), len(sentences)) == (96, len(set(TASKS.values())))
