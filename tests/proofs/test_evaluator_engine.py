"""The engine gives the same through the evaluator as in CPython, on one game or two at once."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from crew import engine
from crew.conform.features import FEATURES
from crew.engine.deal import misdeals
from crew.engine.view import view
from crew.files.missions import read_mission
from crew.generate.games import steered_game
from crew.generate.offers import any_move
from crew.logic import Model, Var
from crew.model.moves import Move
from crew.model.table import Table
from proofs.evaluator import Evaluator
from proofs.evaluator.values import Fields, collection, field_names, fields_of, if_then, value_in
from tests.proofs.snippets import by_cpython, spelt_out

DESIGNS = Path(__file__).parents[2] / "docs" / "examples" / "missions"
TABLES = [
    (6, 3, "challenge"),
    (11, 2),
    (12, 2),
    (12, 4),
    (17, 3),
    (20, 4),
    (23, 3),
    (34, 3),
    (36, 5),
    (40, 5),
    (44, 3),
    (46, 2),
    (48, 5),
    (50, 4),
    *((name, 4) for name in ["add-ons/both-at-once", "fair-shares", "add-ons/luck-of-the-draw"]),
    ("add-ons/neighbours-orders", 3),
]
FIRST = Var("first")


@cache
def game(table, aim):
    mission, *crew = table
    path = DESIGNS / f"{mission}.toml"
    mission = read_mission(path if path.exists() else mission)
    chance = Random(f"{table} {aim}")
    return steered_game(Table.of(mission, *crew), aim, FEATURES, chance).to_verdict()


def turning_points(history):
    """A state and its move: the last of each kind, and those that end the first trick and all."""
    turns = list(zip(history.states, history.moves, strict=False))
    closing = next(n for n, state in enumerate(history.states[1:]) if state.tricks)
    last_of_kind = {type(move): n for n, move in enumerate(history.moves)}
    return [turns[n] for n in sorted({closing, *last_of_kind.values()})]


def agrees_on_one(function, *arguments):
    found = value_in(Model({}), Evaluator().call(function, *arguments))
    assert spelt_out(found) == spelt_out(by_cpython(function, *arguments))


def taken_apart(value):
    """The same value in the form that the proofs give it, which is merged field by field."""
    if type(value) is tuple:
        return collection(tuple, [(True, taken_apart(item)) for item in value])
    if field_names(type(value)) and not isinstance(value, Table):
        return Fields(type(value), {name: taken_apart(v) for name, v in fields_of(value).items()})
    return value


def agrees_on_both(function, ones, others, form=lambda value: value):
    merged = [if_then(FIRST, form(one), other) for one, other in zip(ones, others, strict=True)]
    outcome = Evaluator().call(function, *merged)
    for is_first, arguments in (True, ones), (False, others):
        found = value_in(Model({"first": is_first}), outcome)
        assert spelt_out(found) == spelt_out(by_cpython(function, *arguments))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_one_game(table):
    history, chance = game(table, "win"), Random(str(table))
    agrees_on_one(engine.begin, history.state.start)
    for state, move in turning_points(history):
        agrees_on_one(engine.turn, state)
        agrees_on_one(engine.apply, state, move)
        for kind in type(move), chance.choice(get_args(Move)):
            agrees_on_one(engine.apply, state, any_move(state, kind, chance))
    agrees_on_one(engine.apply, history.state, history.moves[-1])


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_two_games_at_one_table(table):
    one, other = game(table, "win"), game(table, "near miss")
    agrees_on_both(engine.begin, [one.state.start], [other.state.start])
    for ones, others in zip(turning_points(one)[::-1], turning_points(other)[::-1], strict=False):
        agrees_on_both(engine.turn, ones[:1], others[:1])
        agrees_on_both(engine.apply, ones, others, taken_apart)


@pytest.mark.parametrize("table", TABLES[:10:2], ids=str)
def test_legal_moves_and_views(table):
    one, other = game(table, "win"), game(table, "near miss")
    agrees_on_one(engine.legal_moves, one.states[0])
    agrees_on_one(view, one.states[-2], 0)
    agrees_on_both(engine.legal_moves, [one.states[0]], [other.states[-2]], taken_apart)
    agrees_on_both(view, [one.states[-2], 0], [other.states[-2], 1])


@pytest.mark.parametrize("table", TABLES[:2], ids=str)
def test_a_start_with_faults(table):
    start = game(table, "win").state.start
    hands = start.hands[0], start.hands[0], *start.hands[2:]
    twice = start.tasks[0]._replace(card=start.tasks[1].card)
    faulty = replace(start, hands=hands, tasks=(twice, *start.tasks[1:]))
    assert misdeals(faulty)
    agrees_on_both(misdeals, [start], [faulty], taken_apart)
