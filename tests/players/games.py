"""Random games in which every kind of move turns up."""

from random import Random

from crew import engine, files
from crew.engine import History
from crew.generate import dealing
from crew.generate.missions import random_mission
from crew.model.errors import CrewError
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table

TO_THE_END = {"goals": {"all": {"count": "tricks", "at": "last", "at_least": 1}}}
"""No attempt at this is decided before its last trick."""


def mission(**keys):
    return files.mission_from(files.Node(keys))


def any_rulings(chance):
    return Rulings().updated({name: chance.choice(values) for name, values in READINGS.items()})


def any_start(chance):
    """A deal of a mission that nobody has written, for any crew."""
    while True:
        written = mission(**random_mission(chance, goals=[0, 0, 1, 1, 2], format=2))
        players, variant = chance.choice(
            [(2, None), (3, None), (3, "challenge"), (4, None), (5, None), (2, "jarvis-challenge")]
        )
        try:
            return dealing.deal(Table.of(written, players, variant, any_rulings(chance)), chance)
        except CrewError:
            continue


def at_random(start, chance, moves=None):
    """A kind of move is drawn first, and then one of that kind."""
    history = History.of(Record(start))
    while len(history.moves) != moves and (legal := engine.legal_moves(history.state)):
        kind = chance.choice(list(dict.fromkeys(map(type, legal))))
        history = history.then(chance.choice([move for move in legal if type(move) is kind]))
    return history


def dealt(seed, players=4, **keys):
    return dealing.deal(Table.of(mission(**keys), players), Random(seed))
