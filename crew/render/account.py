"""A game told trick by trick, for a terminal."""

from collections.abc import Iterator
from itertools import pairwise
from typing import assert_never

import click

from crew import engine
from crew.engine import History, State, Trick
from crew.model.cards import Seat
from crew.model.moves import (
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)
from crew.model.record import Record
from crew.model.tasks import Task
from crew.model.wording import listed, plain, with_names
from crew.render.cards import painted, painted_hand
from crew.render.missions import mission_name
from crew.render.names import capitalised, crew_name, role_name, ruling_lines
from crew.render.story import tasks_done
from crew.render.verdicts import explained


def move_sentence(move: Move) -> str:
    """What a move does, with its cards painted. `click.unstyle` gives plain text."""
    match move:
        case Play(card):
            does = f"plays {painted(card)}"
        case Radio(_, card, mark):
            how = f" as their {mark} {card.suit} card" if mark else ", without a mark"
            does = f"shows {painted(card)}{how}"
        case Swap(first, second):
            does = f"swaps the tokens of {painted(first)} and {painted(second)}"
        case Shift(source, target):
            does = f"moves the token of {painted(source)} to {painted(target)}"
        case Answer(_, word):
            does = f'answers "{word}"'
        case Appoint(_, role, member):
            does = f"makes seat {member} {role_name(role)}"
        case Draft(_, role):
            does = f"chooses to be {role_name(role)}" if role else "passes in the draft"
        case Bid(_, tricks):
            does = f"bids {tricks}"
        case Take(_, card):
            does = f"takes task {painted(card)}"
        case Assign(seat, card, owner) if card and seat == owner:
            does = f"keeps task {painted(card)}"
        case Assign(_, card, owner):
            does = f"gives {f'task {painted(card)}' if card else 'all the tasks'} to seat {owner}"
        case HandOver(_, card, owner):
            does = f"hands task {painted(card)} over to seat {owner}"
        case Distress(direction):
            does = f"sends a distress signal, and passes to the {direction}"
        case Pass(_, card):
            does = f"passes {painted(card)}"
        case Draw(_, card):
            does = f"draws {painted(card)} from their right neighbour"
        case _:
            assert_never(move)
    return f"{'The crew' if move.seat is None else f'Seat {move.seat}'} {does}."


def _task(task: Task) -> str:
    token = f" [{task.token}]" if task.token else ""
    return painted(task.card) + token + ("" if task.owner is None else f" for seat {task.owner}")


def _opening(record: Record, state: State) -> Iterator[str]:
    start, table = record.start, record.start.table
    name = plain(mission_name(table.mission)) if table.mission.title else "A game"
    label = f" ({plain(str(record.labels['id'])[:200])})" if "id" in record.labels else ""
    yield click.style(f"{name}, {crew_name(table.players, table.variant)}{label}", bold=True)
    yield from ruling_lines(table.rulings)
    if start.leader is not None:
        yield "An endgame: tricks and number tokens count from here."
    names = [with_names(f"Seat {seat}", start.names) for seat in state.seats]
    for seat, hand in enumerate(start.hands):
        cards = painted_hand(hand)
        if seat == start.jarvis:
            pairs = " ".join(f"{painted(up)}/{painted(down)}" for up, down in start.columns)
            cards = f"{pairs}  (JARVIS: up/down)"
        elif seat == state.commander:
            cards += "  (commander)" if start.leader is None else "  (leads)"
        yield f"  {names[seat].ljust(max(map(len, names)))}  {cards}"
    if state.tasks:
        yield f"Tasks: {', '.join(map(_task, state.tasks))}"
    yield from _roles(state.roles)


def _roles(roles: tuple[tuple[str, Seat], ...]) -> Iterator[str]:
    for role, seat in roles:
        yield f"{capitalised(role_name(role))} is seat {seat}."


def _plays(state: State, trick: Trick | None) -> str:
    leader, cards = (trick.leader, trick.cards) if trick else (state.leader, state.trick)
    return "  ".join(f"{state.left_of(leader, n)}:{painted(card)}" for n, card in enumerate(cards))


def _trick(state: State) -> str:
    trick, number = state.tricks[-1], len(state.tricks)
    line = f"Trick {number:2}  {_plays(state, trick)}   seat {trick.winner} wins"
    if done := tasks_done(state, trick.cards):
        line += f", and with it task{'s' * (len(done) > 1)} {listed(map(painted, done))}"
    return line + "  <- decided here" * (number == state.verdict.trick)


def verdict_line(state: State) -> str:
    """How the attempt stands, with its clause, or else who is to move."""
    return with_names(_standing(state), state.start.names)


def _standing(state: State) -> str:
    verdict = explained(state)
    if verdict.result == "open":
        seat, cards = engine.turn(state), engine.legal_cards(state)
        if cards:
            return f"Open: seat {seat} is to play one of {painted_hand(cards)}."
        moves = [str(move) for move in engine.legal_moves(state)]
        moves = [move for move in moves if move.startswith(f"{'crew' if seat is None else seat} ")]
        who = "the crew" if seat is None else f"seat {seat}"
        return f'Open: {who} is to move, for example "{moves[0]}".'
    colour = "green" if verdict.result == "won" else "red"
    head = click.style(f"{verdict.result.title()} in trick {verdict.trick}.", fg=colour, bold=True)
    return f"{head} {verdict.reason} [{verdict.rule}]"


def account(record: Record, made: int | None = None) -> Iterator[str]:
    """The deal, then the record's legal moves, or the first `made` of them."""
    return (with_names(line, record.start.names) for line in _told(record, made))


def _told(record: Record, made: int | None) -> Iterator[str]:
    history = History.of(Record(record.start, record.moves[:made]))
    state = history.states[0]
    yield from _opening(record, state)
    for move, (before, state) in zip(history.moves, pairwise(history.states), strict=True):
        if not isinstance(move, Play):
            yield f"  {move_sentence(move)}"
        elif not state.trick:
            yield _trick(state)
        if isinstance(move, Pass):
            yield from _roles(tuple(role for role in state.roles if role not in before.roles))
    if state.trick:
        yield f"Trick {len(state.tricks) + 1:2}  {_plays(state, None)}"
