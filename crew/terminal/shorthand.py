"""Moves as people type them at the table: whatever their view makes plain may be left out."""

import re
from dataclasses import replace
from typing import Final

from crew.engine.view import View
from crew.files import parse_move
from crew.files.card_names import find_card
from crew.files.node import folded, nearest, quoted, words_in
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.moves import Answer, Appoint, Assign, Bid, Draft, Move, Pass, Radio, Take
from crew.terminal.screen import offered

HELP: Final = {
    "p5": "play that card; or take it in the draft; or pass it in distress",
    "take owner": 'take a role in the draft; "pass" lets your turn go by',
    "2": "a number alone: the seat that you pick, or your bid",
    "yes": "a word alone: your answer",
    "radio b9": "show a card before a trick; its true mark is added for you",
    "swap p3 g9": "swap two tokens before the draft, if the mission allows it",
    "shift p3 g9": "move a token to another task, if the mission allows it",
    "hand-over g9 4": "give a task to seat 4, if the mission allows it",
    "distress left": "or right: send the signal, before any radio or card",
    "seat 1": "let seat 1 look at their hand, or move out of turn",
    "table": "hide your hand",
    "hint": "see what the computer would do, knowing only what you have seen",
    "undo": "take back the last move that was typed, unless a logbook is kept",
    "rules": "read the mission again",
    "quit": "save the game and stop, as Ctrl-C does",
}
_EXAMPLES: Final = {
    "play": "play p5",
    "take": "take g9",
    "pass": "pass y4",
    "radio": "radio b9",
    "answer": "answer yes",
    "bid": "bid 2",
    "assign": "assign g9 2",
    "appoint": "appoint chosen 2",
    "swap": "swap p3 g9",
    "shift": "shift p3 g9",
    "hand-over": "hand-over g9 4",
    "distress": "distress left",
    "draw": "draw b2",
}
_SYNONYMS: Final = {
    "show": "radio",
    "give": "assign",
    "pick": "appoint",
    "say": "answer",
    "signal": "radio",
}
_COMMANDS: Final = ("help", "seat", "table", "hint", "undo", "rules", "quit")


def is_answer(text: str, view: View) -> bool:
    """Whether a text is a word that this seat may answer with, which no command overrides."""
    return any(isinstance(move, Answer) and move.word == folded(text) for move in offered(view))


def read_typed(text: str, view: View, acting: Seat) -> Move:
    """The move that a person means. `acting` is their seat, or JARVIS's when they act for it."""
    moves = offered(view)
    if is_answer(text, view):
        return Answer(view.seat, folded(text))
    if draft := _draft(text, moves, acting):
        return draft
    words = words_in(re.sub(r"\bhand\s*over\b", "hand-over", folded(text)))
    if len(words) > 1 and (words[0] == "crew" or words[0].isdecimal()):
        return _marked(parse_move(text, len(view.seats)), moves)
    if not words or not (verb := _verb(text, words, moves)):
        near = nearest(words[0], [*_EXAMPLES, *_COMMANDS]) if words else None
        advice = f'Did you mean "{near}"?' if near else 'Type "help" to see what you can do.'
        raise InputError(f"{quoted(text)} is not a card or a move that fits here. {advice}")
    rest = words[1:] if words[0] in (*_EXAMPLES, *_SYNONYMS) else words
    if verb != "answer":
        rest = [word for word in rest if word not in ("to", "seat")]
    if rest[1:] and (card := find_card(" ".join(rest[:2]))) and verb not in ("answer", "appoint"):
        rest = [card, *rest[2:]]
    if not rest:
        raise InputError(f'Say more, as in "{_EXAMPLES[verb]}".')
    rest = _completed(verb, rest, moves)
    spelt = f"{_mover(verb, rest[0], view, acting, moves)} {verb} {' '.join(rest)}"
    try:
        return _marked(parse_move(spelt, len(view.seats)), moves)
    except InputError as error:
        if "is not a move" not in str(error):
            raise
        raise InputError(f'{quoted(text)} is not a move. Try "{_EXAMPLES[verb]}".') from None


def _draft(text: str, moves: list[Move], acting: Seat) -> Draft | None:
    """While roles are drafted: `pass`, or a role with or without `take`, or the start of one."""
    free = [move.role for move in moves if isinstance(move, Draft) and move.role]
    words = words_in(text)
    if not any(isinstance(move, Draft) for move in moves) or not words:
        return None
    if words == ["pass"]:
        return Draft(acting, None)
    typed = " ".join(words[words[0] == "take" :])
    meant = [role for role in free if role == typed] or [r for r in free if r.startswith(typed)]
    return Draft(acting, meant[0]) if len(meant) == 1 else None


def _verb(text: str, words: list[str], moves: list[Move]) -> str | None:
    """The verb that is typed, or the one that a card or a number alone must mean now."""
    if (verb := _SYNONYMS.get(words[0], words[0])) in _EXAMPLES:
        return verb
    kinds = {type(move) for move in moves}
    if find_card(text):
        return "take" if Take in kinds else "pass" if Pass in kinds else "play"
    if words[0].isdecimal():
        numbered = {Appoint: "appoint", Bid: "bid", Assign: "assign"}
        return next((verb for kind, verb in numbered.items() if kind in kinds), None)
    return None


def _completed(verb: str, rest: list[str], moves: list[Move]) -> list[str]:
    """A seat alone is about the task or the role that is on offer."""
    for move in moves if len(rest) == 1 else ():
        if verb == "assign" and isinstance(move, Assign):
            return [move.card or "all", *rest]
        if verb == "appoint" and isinstance(move, Appoint):
            return [move.role, *rest]
    return rest


def _mover(verb: str, first: str, view: View, acting: Seat, moves: list[Move]) -> object:
    """Who makes a move that names nobody. `first` is the word after its verb."""
    card = find_card(first)
    match verb:
        case "swap" | "shift" | "distress":
            return "crew"
        case "appoint":
            by_crew = any(
                isinstance(m, Appoint) and (m.seat, m.role) == (None, first) for m in moves
            )
            return "crew" if by_crew else view.seat
        case "hand-over":
            owners = (task.owner for task in view.tasks if card and task.card == card)
            return next((owner for owner in owners if owner is not None), view.seat)
        case "pass":
            return next((m.seat for m in moves if isinstance(m, Pass) and m.card == card), acting)
        case "bid" if any(isinstance(m, Bid) and m.seat is None for m in moves):
            return "crew"
        case "play" | "take" | "bid":
            return acting
        case _:
            return view.seat


def _marked(move: Move, moves: list[Move]) -> Move:
    """A signal without a mark gets its true one. A lone card is marked as the only one."""
    if not isinstance(move, Radio) or move.mark:
        return move
    marks = [m.mark for m in moves if isinstance(m, Radio) and replace(m, mark=None) == move]
    return replace(move, mark="only" if "only" in marks else next(iter(marks), None))
