"""`Logbook`: one crew's attempts at the fifty missions, or at those of a campaign."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from crew import files
from crew.api.arguments import RulingsLike
from crew.api.campaign import CampaignLike, campaign_or_mission, crew_for, parts_of
from crew.api.game import Game, game_of, need_the_whole_game, record_of
from crew.api.mission import Mission, MissionLike, mission_in
from crew.engine.deal import misfits
from crew.files import LOGBOOK, Node, logbooks
from crew.files.campaigns import CampaignFile, campaign_data, campaign_in
from crew.files.decoding import Source, source_name
from crew.files.logbooks import Attempt, Log
from crew.files.missions import MissionFile, shipped_as
from crew.files.rulings import are_alike
from crew.generate import dealing
from crew.model import mission as model
from crew.model.cards import in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import Distress
from crew.model.record import Record, Start
from crew.model.rulings import READINGS
from crew.model.table import Table
from crew.model.wording import plain
from crew.render.missions import mission_name
from crew.render.names import crew_name


class Logbook:
    """One crew's attempts so far. Immutable and hashable.

    `order` is ``"story"`` or ``"any"``. An attempt that the rules of the logbook forbid raises
    `IllegalMove`, and anything that is not a logbook `InputError`. It is for the game's fifty
    missions, unless `start` gives it others.

    >>> logbook = Logbook(players=3).record(1, "lost", distress=True).record(1, "won")
    >>> logbook.attempts(1), logbook.score(1), logbook.open_missions
    (2, 3, (2,))
    """

    __slots__ = ("_log",)

    _log: Log

    def __init__(
        self,
        players: int = 4,
        *,
        variant: str | None = None,
        order: str = "story",
        rulings: RulingsLike = None,
    ) -> None:
        data = {"players": players, "variant": variant, "order": order, "rulings": rulings}
        self._log = logbooks.log_from(Node(data | {"attempts": []}))

    @classmethod
    def start(
        cls,
        campaign: CampaignLike | MissionLike,
        players: int | None = None,
        *,
        variant: str | None = None,
        order: str = "story",
        rulings: RulingsLike = None,
    ) -> Logbook:
        """An empty logbook for a campaign or one mission, of which it keeps its own copy.

        Missions are numbered by their places. Those for other crew sizes are never open.

        >>> Logbook.start("add-ons/endurance-late-tasks", 5, order="any").open_missions
        (1, 2)
        """
        return started(campaign_or_mission(campaign), players, variant, order, rulings)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Logbook:
        """The logbook that a logbook file's data describes."""
        return _from_document(Node(data))

    @classmethod
    def load(cls, path: Source) -> Logbook:
        """The logbook in a JSON or TOML file."""
        return _from_document(files.read_document(path))

    def to_dict(self) -> dict[str, Any]:
        """The data of this logbook's file."""
        return logbooks.log_data(self._log)

    def save(self, path: Source) -> None:
        """Write the file in one step. Only an earlier state of this logbook is ever replaced.

        So a file that is damaged, or that another program has added to, raises `InputError`.
        """
        with logbooks.locked(path):
            if exists := Path(path).exists():
                stored, own = Logbook.load(path)._log, self._log
                earlier = own._replace(attempts=own.attempts[: len(stored.attempts)])
                is_own = stored._replace(rulings=own.rulings) == earlier
                if not (is_own and are_alike(stored.rulings, own.rulings)):
                    cause = "holds another logbook, or attempts that this one lacks"
                    raise InputError(f"{source_name(path)}: {cause}, and is left as it is.")
            logbooks.save_log(path, self._log, overwrite=exists)

    @property
    def missions(self) -> tuple[Mission, ...]:
        """The missions that it counts. Mission 1 comes first."""
        return tuple(
            mission_in(MissionFile(mission, shipped_as(mission) or mission.title))
            for mission in (mission_at(self._log, number) for number in _numbers(self._log))
        )

    @property
    def open_missions(self) -> tuple[int, ...]:
        """The missions that may be attempted now. None is left when all are won."""
        return _open_missions(self._log, _won(self._log.attempts))

    def is_won(self, mission: int) -> bool:
        """Whether some attempt has won a mission."""
        return any(attempt.result == "won" for attempt in self._at(mission))

    @states("logbook.attempts")
    def attempts(self, mission: int) -> int:
        """How many attempts a mission has had, the winning one included."""
        return len(self._at(mission))

    @states("logbook.distress")
    def distress_active(self, mission: int) -> bool:
        """A distress signal stays active until its mission is won."""
        return any(attempt.distress for attempt in self._at(mission)) and not self.is_won(mission)

    @states("logbook.distress")
    def score(self, mission: int | None = None) -> int:
        """A mission's attempts, plus one if the signal was ever sent; or the sum for all."""
        if mission is None:
            return sum(map(self.score, _numbers(self._log)))
        return self.attempts(mission) + any(attempt.distress for attempt in self._at(mission))

    @states("logbook.attempts")
    def deal(self, mission: int | None = None, *, seed: int | None = None) -> Game:
        """Deal an attempt, tasks too. Even with the same seed, each attempt is dealt afresh.

        Without `mission` it is the one just lost, or else the first that is open.
        """
        log = self._log
        number = next_mission(self) if mission is None else _number(self._log, mission)
        _check_open(log, _won(log.attempts), number)
        chance = Random(None if seed is None else f"{seed} {number} {self.attempts(number)}")
        start = dealing.deal(_table(log, number), chance)
        comes_twice = len(_places_of(log, start.table.mission)) > 1
        return game_of(Record(start, labels={"source": {"place": number}} if comes_twice else {}))

    def record(self, mission: int, result: str, *, distress: bool = False) -> Logbook:
        """The logbook with one more attempt, which was ``"won"`` or ``"lost"``."""
        data = {"mission": mission, "result": result, "distress": distress}
        return self._with(logbooks.attempt_from(Node(data), self._log.campaign))

    def record_game(self, game: Game) -> Logbook:
        """The logbook with a decided game. A game that it already has is not counted again."""
        record, result = record_of(game), game.verdict.result
        mission = mission_of(self, record)
        if result == "open":
            raise InputError("this attempt is not decided yet, so it cannot be recorded.")
        distress = any(isinstance(move, Distress) for move in record.moves)
        attempt = Attempt(mission, result, distress, _fingerprint(record.start))
        if attempt in self._log.attempts:
            return self
        check_fresh(self, record)
        return self._with(attempt)

    def _at(self, mission: int) -> list[Attempt]:
        number = _number(self._log, mission)
        return [attempt for attempt in self._log.attempts if attempt.mission == number]

    def _with(self, attempt: Attempt) -> Logbook:
        log = self._log
        _check_open(log, _won(log.attempts), attempt.mission)
        if len(log.attempts) >= logbooks.MOST_ATTEMPTS:
            raise InputError(f"a logbook holds at most {logbooks.MOST_ATTEMPTS:,} attempts.")
        return _logbook(log._replace(attempts=(*log.attempts, attempt)))

    def __eq__(self, other: object) -> bool:
        return self._log == other._log if isinstance(other, Logbook) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._log)

    def __repr__(self) -> str:
        players, won = self._log.players, len(_won(self._log.attempts))
        total = len(for_this_crew(self._log))
        return f"<Logbook: {players} players, {won} of {total} won, score {self.score()}>"


def started(
    read: CampaignFile | MissionFile,
    players: int | None,
    variant: str | None,
    order: str,
    rulings: RulingsLike,
) -> Logbook:
    """`Logbook.start`. Nobody should learn half-way that a mission cannot be set up."""
    players, variant = crew_for(read, players, variant)
    empty = Logbook(players, variant=variant, order=order, rulings=rulings)
    log = empty._log._replace(campaign=campaign_in(read))
    faults = [
        f"{plain(part.name)}: {misfit.reason}. [{misfit.rule}]"
        for part in parts_of(read, [players])
        for misfit in misfits(_table(log, part.place or 1))
    ]
    if faults:
        raise InputError(*faults)
    return empty if campaign_data(campaign_in(read)) == {"missions": [*LOGBOOK]} else _logbook(log)


def _number(log: Log, mission: int) -> int:
    return logbooks.mission_number(Node(mission, label="mission"), log.campaign)


def _numbers(log: Log) -> range:
    return range(1, len(log.campaign.missions) + 1) if log.campaign else LOGBOOK


def mission_at(log: Log, number: int) -> model.Mission:
    return log.campaign.missions[number - 1] if log.campaign else files.logbook_mission(number)


def _table(log: Log, number: int) -> Table:
    return Table.of(mission_at(log, number), log.players, log.variant, log.rulings)


def for_this_crew(log: Log) -> Sequence[int]:
    """A campaign's missions for other crew sizes are passed over."""
    if not log.campaign:
        return LOGBOOK
    sizes = (mission.players or [log.players] for mission in log.campaign.missions)
    return [number for number, meant_for in enumerate(sizes, 1) if log.players in meant_for]


def _places_of(log: Log, mission: model.Mission) -> list[int]:
    if not log.campaign:
        return [mission.number] if mission.number else []
    return [number for number, own in enumerate(log.campaign.missions, 1) if own == mission]


def _won(attempts: tuple[Attempt, ...]) -> set[int]:
    return {attempt.mission for attempt in attempts if attempt.result == "won"}


@states("logbook.order")
def _open_missions(log: Log, won: set[int]) -> tuple[int, ...]:
    """In story order only the first mission that is not won is open; in any order, all are."""
    waiting = tuple(mission for mission in for_this_crew(log) if mission not in won)
    return waiting[:1] if log.order == "story" else waiting


@states("logbook.attempts", "logbook.order")
def _check_open(log: Log, won: set[int], mission: int) -> None:
    """A mission is attempted until it is won, and in story order only when its turn has come."""
    if mission in won:
        raise IllegalMove("logbook.attempts", f"mission {mission} is already won.")
    if mission not in for_this_crew(log):
        raise IllegalMove("logbook.order", f"mission {mission} is not for {log.players} players.")
    if mission not in (waiting := _open_missions(log, won)):
        reason = f"in story order, mission {waiting[0]} must be won before mission {mission}."
        raise IllegalMove("logbook.order", reason)


def _fingerprint(start: Start) -> str:
    hands = "/".join(" ".join(in_order(hand)) for hand in start.hands)
    return hashlib.sha256(hands.encode()).hexdigest()[: logbooks.DEAL_DIGITS]


def _logbook(log: Log) -> Logbook:
    logbook = Logbook.__new__(Logbook)
    logbook._log = log
    return logbook


def _from_document(document: Node) -> Logbook:
    log, won = logbooks.log_from(document), set[int]()
    for node, attempt in zip(logbooks.attempt_nodes(document), log.attempts, strict=True):
        try:
            _check_open(log, won, attempt.mission)
        except IllegalMove as illegal:
            raise node.fault(str(illegal)) from None
        won |= _won((attempt,))
    return _logbook(log)


def log_of(logbook: Logbook) -> Log:
    """The content of a public logbook."""
    return logbook._log


def next_mission(logbook: Logbook) -> int:
    """The mission that was just lost, or else the first that is open."""
    latest = [attempt.mission for attempt in logbook._log.attempts[-1:]]
    if not (waiting := logbook.open_missions):
        raise IllegalMove("logbook.attempts", "every mission is already won.")
    return latest[0] if latest and latest[0] in waiting else waiting[0]


def number_for(logbook: Logbook, mission: model.Mission) -> int:
    """Where a logbook has a mission: if twice, where it was just lost, or else is next to win."""
    log = logbook._log
    if not (places := _places_of(log, mission)):
        name = f'"{plain(mission_name(mission))}"'
        if not log.campaign:
            cause = f"this logbook counts missions 1 to 50, and {name} is none of them."
        elif any(own.title == mission.title for own in log.campaign.missions):
            cause = f"{name} differs from the copy that this logbook was started with."
        else:
            cause = f"this logbook's campaign does not have {name}."
        raise InputError(f"{cause} Start a logbook for it: crew logbook start FILE MISSION")
    latest = [attempt.mission for attempt in log.attempts[-1:]]
    return min(places, key=lambda place: (logbook.is_won(place), place not in latest))


def mission_of(logbook: Logbook, record: Record) -> int:
    """A game's mission, if the logbook has it and it is played by this logbook's crew.

    Where a campaign has it twice, a game that was recorded or dealt for one place stays there.
    """
    log, table = logbook._log, need_the_whole_game(record).start.table
    number = number_for(logbook, table.mission)
    ours, its = (crew_name(crew.players, crew.variant) for crew in (log, table))
    if ours != its:
        raise InputError(f"the logbook is for {ours}, and this game is for {its}.")
    for ruling in () if are_alike(log.rulings, table.rulings) else READINGS:
        if (ours := log.rulings[ruling]) != (its := table.rulings[ruling]):
            raise InputError(f"the logbook has {ruling}={ours}, and this game {ruling}={its}.")
    deal, source = _fingerprint(record.start), record.labels.get("source")
    places = _places_of(log, table.mission)
    recorded = [a.mission for a in log.attempts if a.deal == deal and a.mission in places]
    return [*recorded, *(place for place in places if source == {"place": place}), number][0]


@states("logbook.attempts")
def check_fresh(logbook: Logbook, record: Record) -> None:
    """An attempt is at an open mission, and has a deal that no earlier attempt at it had."""
    log, mission, deal = logbook._log, mission_of(logbook, record), _fingerprint(record.start)
    for number, attempt in enumerate(logbook._at(mission), 1):
        if attempt.deal == deal:
            reason = f"this deal was {attempt.result} as attempt {number} at mission {mission}"
            raise IllegalMove("logbook.attempts", f"{reason}, and a deal is played only once.")
    _check_open(log, _won(log.attempts), mission)


def amend(path: Source, change: Callable[[Logbook], Logbook]) -> tuple[Logbook, bool]:
    """Change a logbook file as it is now, whoever wrote it last. Also says whether it changed."""
    if path != "-" and not Path(path).exists():
        raise InputError(f"{source_name(path)}: there is no such logbook. Try: crew logbook start")
    with logbooks.locked(path):
        before = Logbook.load(path)
        if (after := change(before)) != before:
            logbooks.save_log(path, after._log, overwrite=True)
    return after, after != before
