"""Hypothesis strategies for rulings, missions, deals and games.

They give the plain data of files, and `crew.Game`. Each argument of `deals` and `games` is a
value or a strategy for one; by default they cover the logbook with three to five players.
"""

from collections.abc import Collection
from functools import partial
from random import Random
from typing import Any, TypeAlias, TypeVar

from hypothesis import assume
from hypothesis import strategies as st

from crew import files
from crew.api.arguments import RulingsLike, as_rulings
from crew.api.game import Game, game_of
from crew.api.mission import MissionLike, file_of
from crew.conform.features import FEATURES
from crew.engine.deal import misfits
from crew.files.formats import FIRST_FORMAT, FORMAT, readings_in
from crew.generate import dealing
from crew.generate.games import AIMS, steered_game
from crew.generate.missions import random_mission
from crew.model.record import Record
from crew.model.table import CREW_SIZES, Table

__all__ = ["deals", "games", "missions", "rulings"]

_T = TypeVar("_T")
_Given: TypeAlias = _T | st.SearchStrategy[_T] | None

_CHANCE = st.integers(0, 2**64).map(Random)


def rulings(*, format: int = FIRST_FORMAT) -> st.SearchStrategy[dict[str, str]]:
    """A table with a reading of every ruling of a format. It shrinks towards the defaults.

    Format 2 adds `hand-over-timing` and `jarvis-exchange`.
    """
    readings = readings_in(files.Node(format, label="format").number(FIRST_FORMAT, FORMAT))
    return st.fixed_dictionaries({name: st.sampled_from(of) for name, of in readings.items()})


def missions(*, format: int = FIRST_FORMAT) -> st.SearchStrategy[dict[str, Any]]:
    """The data of a mission file, in the whole language of a format. It may be impossible to win.

    Format 2 adds drafted roles, bids for roles, redeals, and the wider language of goals.
    """
    version = files.Node(format, label="format").number(FIRST_FORMAT, FORMAT)
    return st.randoms(use_true_random=False).map(partial(random_mission, format=version))


def deals(
    mission: _Given[MissionLike] = None,
    players: _Given[int] = None,
    *,
    variant: _Given[str] = None,
    rulings: _Given[RulingsLike] = None,
) -> st.SearchStrategy[dict[str, Any]]:
    """The data of a game file before its first move: the hands, and the tasks drawn."""
    starts = st.builds(dealing.deal, _tables(mission, players, variant, rulings), _CHANCE)
    return starts.map(lambda start: files.record_data(Record(start)))


def games(
    mission: _Given[MissionLike] = None,
    players: _Given[int] = None,
    *,
    variant: _Given[str] = None,
    rulings: _Given[RulingsLike] = None,
    features: Collection[str] = ("setup", "radio", "distress"),
    finished: bool = False,
) -> st.SearchStrategy[Game]:
    """A legal game, steered towards wins, near misses, shared tricks and leftover cards.

    It stops at its verdict or, unless `finished`, at any move before. `features` are the
    protocol's names for the kinds of move to use: with none, the game is a position followed by
    bare cards, and by the draws and bids of a mission that has them.
    """
    for feature in features:
        files.Node(feature, label="features").word(FEATURES, "feature")
    return _games(_tables(mission, players, variant, rulings), features, finished)


@st.composite
def _games(
    draw: st.DrawFn, tables: st.SearchStrategy[Table], features: Collection[str], finished: bool
) -> Game:
    game = steered_game(draw(tables), draw(st.sampled_from(AIMS)), features, draw(_CHANCE))
    length = len(game.to_verdict().moves)
    return game_of(
        game.up_to(length if finished else draw(st.integers(0, length) | st.just(length)))
    )


@st.composite
def _tables(
    draw: st.DrawFn,
    mission: _Given[MissionLike],
    players: _Given[int],
    variant: _Given[str],
    rulings: _Given[RulingsLike],
) -> Table:
    def drawn(given: Any) -> Any:
        return draw(given) if isinstance(given, st.SearchStrategy) else given

    read = file_of(
        draw(st.sampled_from(files.LOGBOOK)) if mission is None else drawn(mission)
    ).mission
    name, size, readings = drawn(variant), drawn(players), as_rulings(drawn(rulings))
    kind = None if name is None else files.Node(name).word(CREW_SIZES, "variant")
    if size is None:
        sizes = CREW_SIZES[kind] if kind else read.players or CREW_SIZES["standard"]
    else:
        sizes = (files.Node(size, label="players").number(2, 5),)
    tables = [Table.of(read, size, kind, readings) for size in sizes]
    fitting = [table for table in tables if not any(misfits(table))]
    if any(isinstance(given, st.SearchStrategy) for given in (mission, players, variant)):
        assume(fitting)
    if not fitting:
        dealing.check_fit(tables[0])
    return draw(st.sampled_from(fitting))
