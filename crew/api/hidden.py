"""`deduce`, `advise` and `autoplay`: hidden hands. Each loads its code when it is first called."""

from collections.abc import Iterator
from functools import partial

from crew import engine
from crew.api.arguments import as_style
from crew.api.game import GameLike, as_game, need_the_whole_game, record_of
from crew.api.results import ToolResult
from crew.engine import History, State
from crew.files import Node
from crew.files.seats import Seats
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.record import Record
from crew.players.occasions import EFFORT, Style


def deduce(game: GameLike, seat: Seat | str | None = None) -> ToolResult:
    """Count exactly how the cards may lie that a seat cannot see: by default, the one to move.

    >>> from crew import Game
    >>> deduce(Game.deal(1, seed=1), 3).deals
    5550996791340
    """
    return deduce_record(record_of(as_game(game)), seat)


def deduce_record(record: Record, seat: Seat | str | None) -> ToolResult:
    """`deduce` for a game that is known to be legal."""
    from crew.players import deduction
    from crew.players.memory import memory_of

    history = History.of(need_the_whole_game(record))
    found = deduction.deduce(memory_of(history, _seat(history.state, seat)))
    data = {"id": record.labels.get("id"), **deduction.deduction_data(found)}
    return ToolResult(data, partial(deduction.deduction_lines, found, record.start.names))


def advise(
    game: GameLike,
    seat: Seat | str | None = None,
    *,
    seed: int = 1,
    effort: int = EFFORT,
    radio: bool = True,
    distress: bool = False,
) -> ToolResult:
    """Say what the computer would do in a seat, knowing only what that seat has seen.

    The seat is by default the one to move. The other arguments are those of `autoplay`.

    >>> from crew import Game
    >>> advise(Game.deal(1, seed=1)).move
    '3 take Y4'
    """
    return advise_record(record_of(as_game(game)), seat, as_style(seed, effort, radio, distress))


def advise_record(record: Record, seat: Seat | str | None, style: Style) -> ToolResult:
    """`advise` for a game that is known to be legal. JARVIS's seat stands for the commander's."""
    history = History.of(need_the_whole_game(record))
    seat = _chooser(history.state, _seat(history.state, seat))

    from crew.players import advice, choosing
    from crew.players.memory import memory_of

    memory = memory_of(history, seat)
    choice = choosing.advise(memory, style)
    data = {"id": record.labels.get("id"), **advice.advice_data(seat, choice)}
    return ToolResult(data, partial(advice.advice_lines, memory, choice), names=record.start.names)


def autoplay(
    game: GameLike,
    *,
    seed: int = 1,
    effort: int = EFFORT,
    radio: bool = True,
    distress: bool = False,
) -> ToolResult:
    """Let the computer play every seat to the verdict, each knowing only what it has seen.

    More `effort` is slower and stronger. With `distress` the signal is sent if it seems to help.

    >>> from crew import Game
    >>> autoplay(Game.deal(1, seed=1)).result
    'won'
    """
    return autoplay_record(record_of(as_game(game)), as_style(seed, effort, radio, distress))


def autoplay_record(record: Record, style: Style, *, brief: bool = False) -> ToolResult:
    """`autoplay` for a game that is known to be legal. A `brief` result prints as one line."""
    from crew.analysis.autoplay import autoplay as play_on
    from crew.render.account import account, verdict_line

    history = play_on(History.of(need_the_whole_game(record)), style)
    labels = {key: value for key, value in record.labels.items() if key != "expect"}
    played = Record(record.start, history.moves, labels)

    def told() -> Iterator[str]:
        yield from () if brief else account(played)
        yield verdict_line(history.state)

    data = {"id": labels.get("id"), "result": history.state.verdict.result, "game": played}
    return ToolResult(data, told)


def _seat(state: State, seat: Seat | str | None) -> Seat:
    """The seat that is named, or else whoever chooses the next move."""
    if seat is not None:
        return Seats(state.table.seats, state.start.names).read(Node(seat, label="seat"))
    if (turn := engine.turn(state)) is None:
        result = state.verdict.result
        why = "it is no one seat's turn" if result == "open" else f"the game is already {result}"
        raise InputError(f"{why}, so name the seat.")
    return _chooser(state, turn)


def _chooser(state: State, seat: Seat) -> Seat:
    return state.commander if seat == state.start.jarvis else seat
