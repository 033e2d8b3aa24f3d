"""A counterexample in the game's words."""

from collections.abc import Iterator

import click

from crew import engine
from crew.engine.state import Loss, Progress, Said, Step, Trick, Verdict
from crew.model.cards import Card, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import Move, Play
from crew.model.record import Column, Start
from crew.model.tasks import Task
from crew.render.account import move_sentence
from proofs.evaluator.values import Raised, Unread, Value, field_names, fields_of


def position_lines(name: str, thing: Value) -> Iterator[str]:
    """A line for each part of a state or a start that the proof looks at."""
    if not isinstance(thing, engine.State | Start):
        yield f"{_label(name)}: {in_words(thing)}"
        return
    for part, value in fields_of(thing).items():
        if part == "hands" and not isinstance(value, Unread):
            yield from (f"Seat {seat} holds {in_words(hand)}" for seat, hand in enumerate(value))
        elif part in _LABELS and not isinstance(value, Unread) and value not in (None, (), set()):
            yield _LABELS[part].format(len(value) if part == "tricks" else in_words(value))
    if isinstance(thing, engine.State) and isinstance(thing.tricks, tuple):
        yield from (f"Last trick: {in_words(t)}" for t in thing.tricks[-1:] if isinstance(t, Trick))


_LABELS = {
    "step": "Step: {}",
    "commander": "Commander: seat {}",
    "columns": "JARVIS's columns, face up/face down: {}",
    "tasks": "Tasks: {}",
    "roles": "Roles and their seats: {}",
    "answers": "Answers: {}",
    "draft_turns": "Turns of the draft so far: {}",
    "bids": "Bids, in the order made: {}",
    "distress": "Distress signal: to the {}",
    "passes": "Passes: {}",
    "draws": "Draws: {}",
    "signals": "Signals: {}",
    "tricks": "Tricks finished: {}",
    "gone": "Cards of the finished tricks: {}",
    "leader": "Leader: seat {}",
    "trick": "On the table: {}",
    "goals": "The goals stood: {}",
}


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def in_words(value: Value) -> str:
    match value:
        case Unread():
            return "any"
        case Raised(error):
            return in_words(error)
        case IllegalMove():
            return str(value)
        case BaseException():
            return f"{type(value).__name__}: {value}"
        case bool():
            return "yes" if value else "no"
        case None | () | [] | frozenset() if not value:
            return "none"
        case Step():
            return value.name.lower().replace("_", " ")
        case Play(card, None):
            return f"{card} is played"
        case _ if isinstance(value, Move):
            return click.unstyle(move_sentence(value)).rstrip(".")
        case Task(card, owner, token):
            whose = "" if owner is None else f" for seat {in_words(owner)}"
            return f"{in_words(card)}{'' if token is None else f' [{in_words(token)}]'}{whose}"
        case Column(up, down):
            return f"{in_words(up)}/{in_words(down)}"
        case Said(seat, word, about):
            return f"seat {seat} said {in_words(word)} about {_subject(about)}"
        case Trick(leader, cards, winner, best):
            won = f"won by seat {in_words(winner)} with {in_words(best)}"
            return f"{in_words(cards)}, led by seat {in_words(leader)} and {won}"
        case Loss(rule):
            return f"lost [{in_words(rule)}]"
        case Progress(standing):
            return in_words(standing)
        case Verdict(result, trick, rule):
            return result if result == "open" else f"{result} in trick {trick} [{rule}]"
        case _ if field_names(type(value)):
            parts = (f"{name} {in_words(part)}" for name, part in fields_of(value).items())
            return f"{type(value).__name__}({', '.join(parts)})"
        case set() | frozenset() if all(isinstance(member, Card) for member in value):
            return " ".join(in_order(value))
        case set() | frozenset():
            return "; ".join(sorted(map(in_words, value)))
        case tuple() | list():
            is_cards = all(isinstance(item, Card) for item in value)
            return (" " if is_cards else ", ").join(map(in_words, value))
    return str(value)


def _subject(about: int | None) -> str:
    return "the roles" if about is None else f"task {about + 1}"
