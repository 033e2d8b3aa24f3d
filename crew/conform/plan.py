"""Which games an engine is asked about, and in what order."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

from crew import files
from crew.conform import vectors
from crew.conform.features import FEATURES, features_of, knows
from crew.conform.fit import Fit
from crew.conform.greeting import Greeting
from crew.conform.plain import TRICKS_ALONE, plain_missions
from crew.conform.readings import under
from crew.conform.vectors import Vector
from crew.engine import History
from crew.engine.deal import misfits
from crew.files.formats import NEW_RULINGS
from crew.files.missions import library_missions, shipped_mission
from crew.files.node import quoted
from crew.files.shipped import library_names
from crew.generate import offers
from crew.generate.fitting import assignment_moves, near_misses
from crew.generate.games import Aim, steered_game
from crew.generate.missions import random_mission, token_mission
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.moves import Answer, Distress, HandOver, Move, Radio, Shift, Swap
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.table import CREW_SIZES, Table, Variant
from crew.model.wording import counted, in_runs, listed

if TYPE_CHECKING:
    from crew.analysis.solve import Solution

_AIMS: Final[tuple[Aim, ...]] = (
    *("win", "near miss", "shared win", "leftover", "shared miss", "near miss", "win", "random"),
)
_OPTIONAL: Final = (Distress, Answer, HandOver, Swap, Shift)
_MOMENTS_TRIED: Final = 9
_CUSTOM_SHARE: Final = 10
"""For so many games, each kind of mission from outside the logbook gets one more."""


@dataclass(frozen=True)
class Filters:
    """What the user narrows a run to. An empty one narrows nothing."""

    missions: frozenset[int | str] = frozenset()
    players: frozenset[int] = frozenset()
    without: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.missions or self.players or self.without)


class Question(NamedTuple):
    """A game to ask about. One that is `brief` has a single point, which shows at its end."""

    history: History
    brief: bool = False
    seats: tuple[Seat, ...] = ()
    """Whose views to ask for."""
    solution: "Solution | None" = None
    """The right answer, if the question is whether the deal can be won."""


Job: TypeAlias = Callable[[], Iterable[Question]]
"""A vector, a steered game with its near misses, or a pair of deals, made in its turn."""


@dataclass
class Plan:
    """What is both declared and wanted, and in `skipped` a sentence for each thing that is not."""

    greeting: Greeting
    filters: Filters
    skipped: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        greeting, filters = self.greeting, self.filters
        features = greeting.features.intersection(FEATURES)
        self.features = (
            features if "solve" in features else features | {"judge"}
        ) - filters.without
        self._new_rulings = () if "format-2" in self.features else NEW_RULINGS
        self.unsettled = [name for name in self._new_rulings if name not in greeting.named_rulings]
        """The rulings that the engine may never have heard of. Either reading of them passes."""
        named, self._counts = greeting.library, greeting.tasks
        if filters.missions:
            library = library_names() if "library" in self.features else named
            named, self._counts = (
                frozenset(n for n in library if n in filters.missions),
                frozenset(),
            )
            self.features -= {"custom", "format-2", "library"}
        sizes = greeting.players | (
            {2} if {"jarvis", "jarvis-challenge"} & self.features else set()
        )
        self.crews: list[tuple[int, Variant]] = [
            (players, variant)
            for variant, allowed in CREW_SIZES.items()
            for players in allowed
            if players in sizes.intersection(filters.players or sizes)
            and variant in ("standard", *self.features)
        ]
        wanted = greeting.missions.intersection(filters.missions or greeting.missions)
        keys: list[int | str] = [*sorted(wanted), *sorted(named)]
        self._shipped = {
            key: mission
            for key in keys
            if features_of(mission := shipped_mission(key)) <= self.features | {"library"}
        }
        self._missions = [*self._shipped.values(), *plain_missions(self._counts, greeting.tokens)]
        playable = self._missions or {"custom", "library"} & self.features
        if not (self.crews and playable and {"judge", "solve"} & self.features):
            cause = "the filters leave" if filters else "the engine declares"
            advice = (
                ' Two players need the feature "jarvis".' if sizes == {2} and not self.crews else ""
            )
            raise InputError(
                f"there is nothing to test: {cause} no mission and crew to play.{advice}"
            )
        self._note_skipped(wanted, named)

    def _note_skipped(self, wanted: frozenset[int], named: Collection[str]) -> None:
        greeting, sizes = self.greeting, {players for players, _ in self.crews}
        features = self.features | ({"draft"} if "setup" in self.features else set())
        lacking = [in_runs(wanted - set(self._shipped)), *sorted({*named} - {*self._shipped})]
        notes = {
            "missions not declared": in_runs(set(files.LOGBOOK) - greeting.missions),
            "missions filtered out": in_runs(greeting.missions - wanted),
            "missions that need a feature": listed(filter(None, lacking)),
            "crew sizes": listed(sorted({2, 3, 4, 5} - sizes)),
            "features": listed(feature for feature in FEATURES if feature not in features),
            "unknown features": listed(map(quoted, sorted(greeting.features - set(FEATURES))[:9])),
        }
        self.skipped += [f"{what}: {which}" for what, which in notes.items() if which]

    def vectors(self) -> list[Job]:
        """The fixed games that the engine can judge, so that any first part of them is broad."""
        if "judge" not in self.features:
            return []
        suite = vectors.suite()
        fit = Fit(self.crews, self.features, self._shipped, self._counts, self.greeting.tokens)
        taken = list(filter(fit.takes, suite))
        if outside := len(suite) - len(taken):
            self.skipped.append(f"{counted(outside, 'vector')} outside what is tested")
        return [partial(self._vector, fit, vector) for vector in vectors.broadest_first(taken)]

    def _vector(self, fit: Fit, vector: Vector) -> Iterator[Question]:
        record = fit.game_of(vector)
        record = under(record, self._understood(record.start.table.rulings))
        seats = tuple(view["seat"] for view in vector.get("views", ()))
        yield Question(History.of(record), brief=True, seats=seats)

    def _understood(self, rulings: Rulings) -> Rulings:
        """The engine's own readings, but for those that it takes from a game."""
        own = rulings if "rulings" in self.features else self.greeting.rulings
        fixed = {name: self.greeting.rulings[name] for name in self._new_rulings}
        return own.updated(fixed | {name: READINGS[name][0] for name in self.unsettled})

    def generated(self, games: int, seed: int) -> list[Job]:
        """Rounds of one game for each mission and crew, which between them take every aim."""
        if not games or "judge" not in self.features:
            return []
        chance, jobs = Random(seed), list[Job]()
        written = self._written(games // _CUSTOM_SHARE + 1, chance)
        pairs = [(mission, crew) for mission in self._missions for crew in self.crews]
        rounds = -(-games // (len(pairs) or games))
        for number in range(rounds):
            extra = [(mission, chance.choice(self.crews)) for mission in written[number::rounds]]
            tables = list(enumerate(pairs + extra))
            chance.shuffle(tables)
            for place, (mission, crew) in tables[: games - number * len(pairs)]:
                aim = _AIMS[(3 * place + number + seed) % len(_AIMS)]
                jobs.append(partial(self._steered, mission, crew, aim, chance))
        return jobs

    def _written(self, each: int, chance: Random) -> list[Mission]:
        """Missions from outside the logbook: so many of each kind that the engine takes."""
        custom = each if "custom" in self.features else 0
        drawn = [write(chance) for write in (random_mission, token_mission) for _ in range(custom)]
        if "format-2" in self.features:
            drawn += [random_mission(chance, format=2) for _ in range(custom)]
        written = list(map(files.mission_from, map(files.Node, drawn)))
        if "library" in self.features:
            shelved = library_missions()
            written += chance.sample(shelved, min(len(shelved), each))
        return [mission for mission in written if features_of(mission) <= self.features]

    def _table(self, mission: Mission, crew: tuple[int, Variant], chance: Random) -> Table | None:
        rulings = self.greeting.rulings
        if "rulings" in self.features and chance.random() < 0.5:
            rulings = rulings.updated({name: chance.choice(of) for name, of in READINGS.items()})
        table = Table.of(mission, *crew, self._understood(rulings))
        return None if any(misfits(table)) else table

    def _steered(
        self, mission: Mission, crew: tuple[int, Variant], aim: Aim, chance: Random
    ) -> Iterator[Question]:
        if table := self._table(mission, crew, chance):
            yield from self._game(
                table, aim if table.leftover or aim != "leftover" else "win", chance
            )
            if table.goals and table.leftover and aim != "leftover":
                yield from self._game(table, "leftover", chance)

    def _game(self, table: Table, aim: Aim, chance: Random) -> Iterator[Question]:
        """A steered game, and if it is a position that was won, its near misses."""
        features = [feature for feature in sorted(self.features) if chance.random() < 0.6]
        history = steered_game(table, aim, features, chance)
        asked = _with_its_draft(history, chance) if "draft" in features else history
        yield Question(asked, seats=(chance.randrange(table.seats),))
        moves = tuple(move for move in history.moves if not isinstance(move, Radio))
        for tasks in near_misses(history.state, chance):
            start = replace(history.state.start, tasks=tuple(tasks))
            yield Question(History.of(Record(start, moves)), brief=True)

    def deals(self, games: int, seed: int) -> list[Job]:
        """Deals for a solver, in which only the cards are left to choose, and nothing to chance."""
        if "solve" not in self.features:
            return []
        chance = Random(seed)
        shelved = library_missions() if "library" in self.features else []
        missions = [
            mission
            for mission in (*self._missions, *chance.sample(shelved, len(shelved) // _CUSTOM_SHARE))
            if features_of(mission).isdisjoint(["exchange", "setup"]) and mission != TRICKS_ALONE
        ]
        pairs = [(mission, crew) for mission in missions for crew in self.crews]
        chance.shuffle(pairs)
        wanted = games // _CUSTOM_SHARE if "judge" in self.features else games
        return [partial(self._deals, *pair, chance) for pair in islice(cycle(pairs), wanted)]

    def _deals(
        self, mission: Mission, crew: tuple[int, Variant], chance: Random
    ) -> Iterator[Question]:
        from crew.conform.hard_deals import hard_deals

        table = self._table(mission, crew, chance)
        for record, solution in hard_deals(table, chance) if table else ():
            yield Question(History.of(record), solution=solution)


def _with_its_draft(position: History, chance: Random) -> History:
    """The same game with the draft that gives its tasks their owners, if one does."""
    first = position.states[0]
    if first.table.mission.tasks.assign != "draft":
        return position
    draft = assignment_moves(first.tasks, first.table, first.commander, chance)
    free = tuple(task._replace(owner=None) for task in first.tasks)
    drafted = History.of(Record(replace(first.start, tasks=free), (*draft, *position.moves)))
    return position if drafted.illegal else drafted


def illegal_move(
    history: History, features: Collection[str], offered: Counter[str], chance: Random
) -> tuple[int, Move] | None:
    """A number of moves before the verdict, and a nearly legal move to follow them.

    Of a few that are tried, it is one whose clause has been `offered` least.
    """
    by_kind: dict[type, list[int]] = {}
    for length, move in enumerate(history.to_verdict().moves):
        by_kind.setdefault(type(move), []).append(length)
    found = {}
    for _ in range(_MOMENTS_TRIED if features else _MOMENTS_TRIED // 3):
        length, other = (chance.choice(chance.choice([*by_kind.values()])) for _ in range(2))
        state, nearby = history.states[length], history.moves[max(0, length - 2) : length + 3]
        moves = [*offers.near(state, [history.moves[length]], chance), chance.choice(nearby)]
        moves.append(history.moves[other])
        if not state.tricks:
            moves += [offers.any_move(state, kind, chance) for kind in _OPTIONAL]
        moves = [move for move in moves if knows(features, move)]
        for move in chance.sample(moves, min(len(moves), 3)):
            if rule := offers.broken_by(state, move):
                found[rule] = length, move
    if not found:
        return None
    rule = min(found, key=lambda rule: offered[rule])
    offered[rule] += 1
    return found[rule]
