"""Which games an engine is asked about, and in what order."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Final, NamedTuple

from crew import files
from crew.conform import vectors
from crew.conform.blame import under
from crew.conform.features import FEATURES, feature_of, features_of
from crew.conform.greeting import Greeting
from crew.engine import History
from crew.engine.deal import misfits
from crew.files.missions import library_missions
from crew.files.node import quoted
from crew.generate import offers
from crew.generate.fitting import near_misses
from crew.generate.games import Aim, steered_game
from crew.generate.missions import random_mission, token_mission
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.moves import Answer, Distress, HandOver, Move, Radio, Shift, Swap
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.table import CREW_SIZES, Table, Variant
from crew.model.wording import counted, listed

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

    missions: frozenset[int] = frozenset()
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


@dataclass
class Plan:
    """What is both declared and wanted, and in `skipped` a sentence for each thing that is not."""

    greeting: Greeting
    filters: Filters
    skipped: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        greeting, filters = self.greeting, self.filters
        self._own = greeting.rulings
        self.features = greeting.features.intersection(FEATURES) - filters.without
        if filters.missions:
            self.features -= {"custom", "format-2", "library"}
        declared = greeting.players | ({2} if "jarvis" in self.features else set())
        self.crews: list[tuple[int, Variant]] = [
            (players, variant)
            for variant, sizes in CREW_SIZES.items()
            for players in sizes
            if players in declared.intersection(filters.players or declared)
            and variant in ("standard", *self.features)
        ]
        wanted = greeting.missions.intersection(filters.missions or greeting.missions)
        missions = map(files.logbook_mission, sorted(wanted))
        self.missions = [mission for mission in missions if self._can_play(mission)]
        if not (self.crews and (self.missions or {"custom", "library"} & self.features)):
            cause = "the filters leave" if filters else "the engine declares"
            raise InputError(f"there is nothing to test: {cause} no mission and crew to play.")
        self._note_skipped(wanted)

    def _can_play(self, mission: Mission) -> bool:
        return features_of(mission) <= self.features

    def _note_skipped(self, wanted: frozenset[int]) -> None:
        greeting, tested = self.greeting, {mission.number for mission in self.missions}
        sizes = {players for players, _ in self.crews}
        notes = {
            "missions not declared": in_runs(set(files.LOGBOOK) - greeting.missions),
            "missions filtered out": in_runs(greeting.missions - wanted),
            "missions that need a feature": in_runs(wanted - tested),
            "crew sizes": listed(sorted({2, 3, 4, 5} - sizes)),
            "features": listed(feature for feature in FEATURES if feature not in self.features),
            "unknown features": listed(map(quoted, sorted(greeting.features - set(FEATURES))[:9])),
        }
        self.skipped += [f"{what}: {which}" for what, which in notes.items() if which]

    def vectors(self) -> Iterator[Question]:
        """The fixed games that the engine can judge, under its own rulings unless it takes any."""
        numbers = {mission.number for mission in self.missions}
        outside = 0
        for vector in vectors.suite():
            number = vector["game"].get("mission")
            declared = self.features.issuperset(vector["features"])
            if declared and (not isinstance(number, int) or number in numbers):
                record = files.record_from(files.Node(vector["game"]))
                table = record.start.table
                if (table.players, table.variant) in self.crews:
                    own = record if "rulings" in self.features else under(record, self._own)
                    seats = tuple(view["seat"] for view in vector.get("views", ()))
                    yield Question(History.of(own), brief=True, seats=seats)
                    continue
            outside += 1
        if outside:
            self.skipped.append(f"{counted(outside, 'vector')} outside what is tested")

    def generated(self, games: int, seed: int) -> Iterator[Question]:
        """Rounds of one game for each mission and crew, which between them take every aim."""
        if not games:
            return
        custom = games // _CUSTOM_SHARE + 1 if "custom" in self.features else 0
        chance = Random(seed)
        drawn = [write(chance) for write in (random_mission, token_mission) for _ in range(custom)]
        if "format-2" in self.features:
            drawn += [random_mission(chance, format=2) for _ in range(custom)]
        written = list(map(files.mission_from, map(files.Node, drawn)))
        if "library" in self.features:
            shelved = library_missions()
            written += chance.sample(shelved, min(len(shelved), games // _CUSTOM_SHARE + 1))
        own = [mission for mission in written if self._can_play(mission)]
        pairs = [(mission, crew) for mission in self.missions for crew in self.crews]
        rounds = -(-games // (len(pairs) or games))
        for number in range(rounds):
            extra = [(mission, chance.choice(self.crews)) for mission in own[number::rounds]]
            jobs = list(enumerate(pairs + extra))
            chance.shuffle(jobs)
            for place, (mission, (players, variant)) in jobs[: games - number * len(pairs)]:
                table = Table.of(mission, players, variant, self._rulings(chance))
                if not any(misfits(table)):
                    aim = _AIMS[(3 * place + number + seed) % len(_AIMS)]
                    yield from self._questions(table, aim, chance)
                    if table.goals and len(table.deck) % table.seats and aim != "leftover":
                        yield from self._questions(table, "leftover", chance)

    def _rulings(self, chance: Random) -> Rulings:
        if "rulings" not in self.features or chance.random() < 0.5:
            return self._own
        return Rulings().updated({name: chance.choice(of) for name, of in READINGS.items()})

    def _questions(self, table: Table, aim: Aim, chance: Random) -> Iterator[Question]:
        """A steered game, and if it is a position that was won, its near misses."""
        if aim == "leftover" and len(table.deck) % table.seats == 0:
            aim = "win"
        features = [feature for feature in sorted(self.features) if chance.random() < 0.6]
        history = steered_game(table, aim, features, chance)
        yield Question(history, seats=(chance.randrange(table.seats),))
        moves = tuple(move for move in history.moves if not isinstance(move, Radio))
        for tasks in near_misses(history.state, chance):
            start = replace(history.state.start, tasks=tuple(tasks))
            yield Question(History.of(Record(start, moves)), brief=True)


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
        moves = [move for move in moves if feature_of(move) in (None, *features)]
        for move in chance.sample(moves, min(len(moves), 3)):
            if rule := offers.broken_by(state, move):
                found[rule] = length, move
    if not found:
        return None
    rule = min(found, key=lambda rule: offered[rule])
    offered[rule] += 1
    return found[rule]


def in_runs(numbers: frozenset[int] | set[int]) -> str:
    """`1-4, 7 and 9`."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    return listed(a if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
