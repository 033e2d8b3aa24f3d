"""`Logbook`: a campaign of attempts at the fifty missions."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Any

from crew import files
from crew.api.arguments import RulingsLike
from crew.api.game import Game, game_of, record_of
from crew.files import LOGBOOK, Node, logbooks
from crew.files.decoding import Source, source_name
from crew.files.logbooks import Attempt, Campaign
from crew.generate import dealing
from crew.model.cards import in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import Distress
from crew.model.record import Record, Start
from crew.model.table import Table
from crew.render.names import crew_name


class Logbook:
    """One crew's attempts so far. Immutable and hashable.

    `order` is ``"story"`` or ``"any"``. An attempt that the rules of the logbook forbid raises
    `IllegalMove`, and anything that is not a logbook `InputError`.

    >>> logbook = Logbook(players=3).record(1, "lost", distress=True).record(1, "won")
    >>> logbook.attempts(1), logbook.score(1), logbook.open_missions
    (2, 3, (2,))
    """

    __slots__ = ("_campaign",)

    _campaign: Campaign

    def __init__(
        self,
        players: int = 4,
        *,
        variant: str | None = None,
        order: str = "story",
        rulings: RulingsLike = None,
    ) -> None:
        data = {"players": players, "variant": variant, "order": order, "rulings": rulings}
        self._campaign = logbooks.campaign_from(Node(data | {"attempts": []}))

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
        return logbooks.campaign_data(self._campaign)

    def save(self, path: Source) -> None:
        """Write the file in one step. Only an earlier state of this logbook is ever replaced.

        So a file that is damaged, or that another program has added to, raises `InputError`.
        """
        with logbooks.locked(path):
            if exists := Path(path).exists():
                stored, own = Logbook.load(path)._campaign, self._campaign
                if stored != own._replace(attempts=own.attempts[: len(stored.attempts)]):
                    cause = "holds another logbook, or attempts that this one lacks"
                    raise InputError(f"{source_name(path)}: {cause}, and is left as it is.")
            logbooks.save_campaign(path, self._campaign, overwrite=exists)

    @property
    def open_missions(self) -> tuple[int, ...]:
        """The missions that may be attempted now. None is left when all fifty are won."""
        return _open_missions(self._campaign.order, _won(self._campaign.attempts))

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
        """A mission's attempts, plus one if the signal was ever sent; or the sum for all fifty."""
        if mission is None:
            return sum(map(self.score, LOGBOOK))
        return self.attempts(mission) + any(attempt.distress for attempt in self._at(mission))

    @states("logbook.attempts")
    def deal(self, mission: int | None = None, *, seed: int | None = None) -> Game:
        """Deal an attempt, tasks too. Even with the same seed, each attempt is dealt afresh.

        Without `mission` it is the one just lost, or else the first that is open.
        """
        campaign = self._campaign
        number = next_mission(self) if mission is None else _number(mission)
        _check_open(campaign.order, _won(campaign.attempts), number)
        chance = Random(None if seed is None else f"{seed} {number} {self.attempts(number)}")
        crew = campaign.players, campaign.variant, campaign.rulings
        return game_of(Record(dealing.deal(Table.of(files.logbook_mission(number), *crew), chance)))

    def record(self, mission: int, result: str, *, distress: bool = False) -> Logbook:
        """The logbook with one more attempt, which was ``"won"`` or ``"lost"``."""
        data = {"mission": mission, "result": result, "distress": distress}
        return self._with(logbooks.attempt_from(Node(data)))

    def record_game(self, game: Game) -> Logbook:
        """The logbook with a decided game. A game that it already has is not counted again."""
        record, result = record_of(game), game.verdict.result
        mission = mission_of(self, record.start)
        if result == "open":
            raise InputError("this attempt is not decided yet, so it cannot be recorded.")
        distress = any(isinstance(move, Distress) for move in record.moves)
        attempt = Attempt(mission, result, distress, _fingerprint(record.start))
        if attempt in self._campaign.attempts:
            return self
        check_fresh(self, record.start)
        return self._with(attempt)

    def _at(self, mission: int) -> list[Attempt]:
        number = _number(mission)
        return [attempt for attempt in self._campaign.attempts if attempt.mission == number]

    def _with(self, attempt: Attempt) -> Logbook:
        campaign = self._campaign
        _check_open(campaign.order, _won(campaign.attempts), attempt.mission)
        if len(campaign.attempts) >= logbooks.MOST_ATTEMPTS:
            raise InputError(f"a logbook holds at most {logbooks.MOST_ATTEMPTS:,} attempts.")
        return _logbook(campaign._replace(attempts=(*campaign.attempts, attempt)))

    def __eq__(self, other: object) -> bool:
        return self._campaign == other._campaign if isinstance(other, Logbook) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._campaign)

    def __repr__(self) -> str:
        players, won = self._campaign.players, len(_won(self._campaign.attempts))
        return f"<Logbook: {players} players, {won} of {len(LOGBOOK)} won, score {self.score()}>"


def _number(mission: int) -> int:
    return logbooks.mission_number(Node(mission, label="mission"))


def _won(attempts: tuple[Attempt, ...]) -> set[int]:
    return {attempt.mission for attempt in attempts if attempt.result == "won"}


@states("logbook.order")
def _open_missions(order: logbooks.Order, won: set[int]) -> tuple[int, ...]:
    """In story order only the first mission that is not won is open; in any order, all are."""
    waiting = tuple(mission for mission in LOGBOOK if mission not in won)
    return waiting[:1] if order == "story" else waiting


@states("logbook.attempts", "logbook.order")
def _check_open(order: logbooks.Order, won: set[int], mission: int) -> None:
    """A mission is attempted until it is won, and in story order only when its turn has come."""
    if mission in won:
        raise IllegalMove("logbook.attempts", f"mission {mission} is already won.")
    if mission not in (waiting := _open_missions(order, won)):
        reason = f"in story order, mission {waiting[0]} must be won before mission {mission}."
        raise IllegalMove("logbook.order", reason)


def _fingerprint(start: Start) -> str:
    hands = "/".join(" ".join(in_order(hand)) for hand in start.hands)
    return hashlib.sha256(hands.encode()).hexdigest()[: logbooks.DEAL_DIGITS]


def _logbook(campaign: Campaign) -> Logbook:
    logbook = Logbook.__new__(Logbook)
    logbook._campaign = campaign
    return logbook


def _from_document(document: Node) -> Logbook:
    campaign, won = logbooks.campaign_from(document), set[int]()
    for node, attempt in zip(logbooks.attempt_nodes(document), campaign.attempts, strict=True):
        try:
            _check_open(campaign.order, won, attempt.mission)
        except IllegalMove as illegal:
            raise node.fault(str(illegal)) from None
        won |= _won((attempt,))
    return _logbook(campaign)


def campaign_of(logbook: Logbook) -> Campaign:
    """The content of a public logbook."""
    return logbook._campaign


def next_mission(logbook: Logbook) -> int:
    """The mission that was just lost, or else the first that is open."""
    latest = [attempt.mission for attempt in logbook._campaign.attempts[-1:]]
    if not (waiting := logbook.open_missions):
        raise IllegalMove("logbook.attempts", "every mission is already won.")
    return latest[0] if latest and latest[0] in waiting else waiting[0]


def mission_of(logbook: Logbook, start: Start) -> int:
    """A game's mission, if it is one of the fifty and is played by this logbook's crew."""
    campaign, table = logbook._campaign, start.table
    if table.mission.number is None:
        raise InputError("a logbook counts missions 1 to 50, and this game names none of them.")
    ours, its = (crew_name(crew.players, crew.variant) for crew in (campaign, table))
    if ours != its:
        raise InputError(f"the logbook is for {ours}, and this game is for {its}.")
    for ruling in campaign.rulings.departures() | table.rulings.departures():
        if (ours := campaign.rulings[ruling]) != (its := table.rulings[ruling]):
            raise InputError(f"the logbook has {ruling}={ours}, and this game {ruling}={its}.")
    return table.mission.number


@states("logbook.attempts")
def check_fresh(logbook: Logbook, start: Start) -> None:
    """An attempt is at an open mission, and has a deal that no earlier attempt at it had."""
    campaign, mission, deal = logbook._campaign, mission_of(logbook, start), _fingerprint(start)
    for number, attempt in enumerate(logbook._at(mission), 1):
        if attempt.deal == deal:
            reason = f"this deal was {attempt.result} as attempt {number} at mission {mission}"
            raise IllegalMove("logbook.attempts", f"{reason}, and a deal is played only once.")
    _check_open(campaign.order, _won(campaign.attempts), mission)


def amend(path: Source, change: Callable[[Logbook], Logbook]) -> tuple[Logbook, bool]:
    """Change a logbook file as it is now, whoever wrote it last. Also says whether it changed."""
    if path != "-" and not Path(path).exists():
        raise InputError(f"{source_name(path)}: there is no such logbook. Try: crew logbook start")
    with logbooks.locked(path):
        before = Logbook.load(path)
        if (after := change(before)) != before:
            logbooks.save_campaign(path, after._campaign, overwrite=True)
    return after, after != before
