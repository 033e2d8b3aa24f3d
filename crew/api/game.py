"""`Game`, the public face of the reference."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from os import PathLike
from random import Random
from typing import Any, TypeAlias

from crew import engine, files
from crew.api.arguments import RulingsLike, as_rulings
from crew.api.hand import Hand
from crew.api.mission import MissionLike, file_of
from crew.engine import State, Trick, Verdict
from crew.engine.view import View, view
from crew.files import Node
from crew.files.decoding import Source
from crew.files.games import refusal
from crew.files.missions import shipped_as
from crew.files.seats import Seats
from crew.generate import dealing
from crew.model.cards import Card, Seat
from crew.model.errors import InputError
from crew.model.moves import Move
from crew.model.record import Record
from crew.model.table import CREW_SIZES, Table
from crew.model.tasks import Task
from crew.render.verdicts import explained


class Game:
    """An attempt at one moment, with everything that led to it. Immutable and hashable.

    The arguments are the keys of a game file: `hands` alone is a deal, and tasks with owners or
    `roles` make it a position. Anything that is not a game raises `InputError`.

    >>> game = Game.deal(mission=1, players=4, seed=1)
    >>> game.verdict.result
    'open'
    """

    __slots__ = ("_labels", "_moves", "_state")

    _state: State
    _moves: tuple[Move, ...]
    _labels: dict[str, Any]

    def __init__(
        self,
        hands: Sequence[str | Sequence[str | Sequence[str]]],
        *,
        mission: MissionLike | None = None,
        tasks: Sequence[str | Mapping[str, Any]] = (),
        roles: Mapping[str, int] | None = None,
        variant: str = "standard",
        rulings: RulingsLike = None,
        moves: Sequence[str] = (),
    ) -> None:
        if mission is not None:
            read = file_of(mission).mission
            mission = shipped_as(read) or files.mission_data(read)
        data = {"hands": hands, "mission": mission, "tasks": tasks, "roles": roles}
        game = Game.from_dict(data | {"variant": variant, "rulings": rulings, "moves": moves})
        self._state, self._moves, self._labels = game._state, game._moves, game._labels

    @classmethod
    def deal(
        cls,
        mission: MissionLike,
        players: int = 4,
        *,
        seed: int | None = None,
        variant: str | None = None,
        rulings: RulingsLike = None,
    ) -> Game:
        """Shuffle and deal. The same seed gives the same game; two players get JARVIS."""
        table = Table.of(
            file_of(mission).mission,
            Node(players, label="players").number(2, 5),
            None if variant is None else Node(variant).word(CREW_SIZES, "variant"),
            as_rulings(rulings),
        )
        return game_of(Record(dealing.deal(table, Random(seed))))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Game:
        """The game that a game file's data describes, after all its moves."""
        return game_in(Node(data))

    @classmethod
    def load(cls, path: Source) -> Game:
        """The game in a JSON or TOML file, after all its moves."""
        return game_in(files.read_document(path))

    def to_dict(self) -> dict[str, Any]:
        """The data of this game's file."""
        return files.record_data(record_of(self))

    def save(self, path: Source, *, overwrite: bool = False) -> None:
        """Write the game file: TOML if the name ends in ``.toml``, and otherwise JSON."""
        files.save_record(path, record_of(self), overwrite=overwrite)

    def play(self, *moves: str) -> Game:
        """The game after these moves, spelt as in a game file.

        A malformed move raises `InputError`, and one that the rules forbid `IllegalMove`.
        """
        state, made = self._state, self._moves
        for text in moves:
            move = files.parse_move(text, Seats(state.table.seats, state.start.names))
            state, made = engine.apply(state, move), (*made, move)
        return _game(state, made, self._labels)

    def view(self, seat: Seat) -> View:
        """Exactly what one seat may know now."""
        seat = Node(seat, label="seat").number(0, self._state.table.seats - 1)
        return view(self._state._replace(verdict=self.verdict), seat)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Every move that can be made now, by any seat, by the crew or by chance."""
        return tuple(map(str, engine.legal_moves(self._state)))

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards that can be played now."""
        return engine.legal_cards(self._state)

    @property
    def verdict(self) -> Verdict:
        """Whether the attempt is open, won or lost, and if decided, when and why."""
        return explained(self._state)

    @property
    def turn(self) -> Seat | None:
        """The seat that must act next. None after the verdict, or when the whole crew must."""
        return engine.turn(self._state)

    @property
    def players(self) -> int:
        """How many people play. Two of them have three seats."""
        return self._state.table.players

    @property
    def commander(self) -> Seat:
        """The seat that was dealt rocket 4."""
        return self._state.commander

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards now; for JARVIS, the face-up ones."""
        return tuple(map(Hand, self._state.hands))

    @property
    def tasks(self) -> tuple[Task, ...]:
        """The tasks in drawing order, hidden ones included."""
        return self._state.tasks

    @property
    def roles(self) -> dict[str, Seat]:
        """The seat of each role that is filled."""
        return dict(self._state.roles)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the unfinished trick, the leader's first."""
        return self._state.trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return self._state.tricks

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves made so far."""
        return tuple(map(str, self._moves))

    def _repr_svg_(self) -> str:
        from crew.render.drawings import game_svg

        return game_svg(record_of(self))

    def __eq__(self, other: object) -> bool:
        """Games are equal when they have the same start and have reached the same state."""
        return self._state == other._state if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        title, result = self._state.table.mission.title, self._state.verdict.result
        return f"<Game {title!r}: {self.players} players, {len(self._moves)} moves, {result}>"


GameLike: TypeAlias = Game | Source | Mapping[str, Any]


def as_game(game: GameLike) -> Game:
    """A game, or the one in a file or its data."""
    if isinstance(game, str | PathLike):
        return Game.load(game)
    if isinstance(game, Mapping):
        return Game.from_dict(game)
    if not isinstance(game, Game):
        raise Node(game).unwanted("a Game, a game file's path, or its data")
    return game


def _game(state: State, moves: tuple[Move, ...], labels: dict[str, Any]) -> Game:
    game = Game.__new__(Game)
    game._state, game._moves, game._labels = state, moves, labels
    return game


def game_of(record: Record) -> Game:
    """The public game for a record whose moves are legal."""
    state, _, illegal = engine.replay(record)
    if illegal:
        raise illegal
    return _game(state, record.moves, record.labels)


def need_the_whole_game(record: Record) -> Record:
    """What a seat knows, and which attempt this is, depend on the earlier tricks."""
    if record.start.leader is not None:
        raise InputError(
            "this needs the whole deal and its moves. An endgame is for replay and solve."
        )
    return record


def record_of(game: Game) -> Record:
    """The record inside a public game."""
    return Record(game._state.start, game._moves, deepcopy(game._labels))


def game_in(document: Node, readings: Mapping[str, str] | None = None) -> Game:
    """The game in a file's data. An illegal move is refused with its place."""
    record = files.record_from(document, readings)
    state, made, illegal = engine.replay(record)
    if illegal:
        raise refusal(document, record, made, illegal)
    return _game(state, record.moves, record.labels)
