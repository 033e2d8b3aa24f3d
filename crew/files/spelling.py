"""Tokens and moves, as people type them."""

import re
from collections.abc import Callable
from typing import Final

from crew.files.card_names import card_words, find_card, looks_like_a_card, read_card
from crew.files.node import Node, find_word, folded, hint, quoted, words_in
from crew.files.seats import Seats
from crew.model.cards import DECK
from crew.model.moves import (
    DIRECTIONS,
    MARKS,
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
from crew.model.tasks import TOKENS, Token

_PLAYS: Final = {str(card): Play(card) for card in DECK}
VERB_SYNONYMS: Final = {"signal": "radio", "hint": "radio"}


def read_token(node: Node) -> Token:
    if isinstance(node.value, int | float) and not isinstance(node.value, bool):
        return TOKENS[node.number(1, 5) - 1]
    if isinstance(node.value, str) and folded(node.value) == "ω":
        return "omega"
    return node.word(TOKENS, "token")


_FORMS: Final[dict[str, tuple[str, Callable[..., Move]]]] = {
    "play": ("SEAT play CARD", lambda seat, card: Play(card, seat)),
    "radio": ("SEAT radio CARD MARK", Radio),
    "take": ("SEAT take CARD", Take),
    "answer": ("SEAT answer WORD", Answer),
    "assign": ("SEAT assign TASK SEAT", Assign),
    "appoint": ("PICKER appoint ROLE SEAT", Appoint),
    "bid": ("PICKER bid NUMBER", Bid),
    "swap": ("crew swap CARD CARD", Swap),
    "shift": ("crew shift CARD CARD", Shift),
    "hand-over": ("SEAT hand-over CARD SEAT", HandOver),
    "distress": ("crew distress DIRECTION", Distress),
    "pass": ("SEAT pass CARD", Pass),
    "draw": ("SEAT draw CARD", Draw),
}
"""Each verb's spelling, and what makes the move from its parts in capitals."""


def _part(kind: str, node: Node, seats: Seats) -> object:
    match kind:
        case "SEAT":
            return seats.read(node)
        case "PICKER":
            return None if node.is_word("crew") else seats.read(node)
        case "CARD":
            return read_card(node)
        case "TASK":
            return None if node.is_word("all") else read_card(node)
        case "MARK":
            return None if node.value is None else node.word(MARKS, "mark")
        case "DIRECTION":
            return node.word(DIRECTIONS, "direction")
        case "NUMBER":
            return node.number()
        case _:
            return read_name(node)


def read_name(node: Node) -> str:
    """A role or an answer: one word, so that a move can name it."""
    name = folded(node.text())
    if not re.fullmatch(r"\w[\w-]{0,39}", name) or folded(name) != name:
        raise node.fault(
            f"{quoted(name)} must be one word of at most 40 letters, digits and hyphens."
        )
    return name


def _draft(node: Node, words: list[str], seats: Seats) -> Draft | None:
    """`2 pass` without a card, or `2 take owner`. What looks like a card is left to be one."""
    takes = len(words) == 3 and words[1] == "take" and not looks_like_a_card(words[2])
    if not takes and words[1:] != ["pass"]:
        return None
    role = read_name(node._replace(value=words[2])) if takes else None
    return Draft(seats.read(node._replace(value=words[0])), role)


def _next_part(kind: str, words: list[str], seats: Seats) -> str | None:
    """Take off the words of one part. A card may have two, and a player's name several."""
    size = 1
    if kind in ("SEAT", "PICKER") and (named := seats.named(words)):
        size = named[1]
    elif kind in ("CARD", "TASK") and len(card_words(" ".join(words[:2]))) == 1:
        size = 2
    part, words[:size] = " ".join(words[:size]), []
    return part or None


def read_move(node: Node, seats: Seats | int) -> Move:
    """A move at a table of these seats. Whether it is legal is the engine's business."""
    if not isinstance(node.value, str):
        raise node.unwanted('a move such as "P5" or "2 take G9"')
    if play := _PLAYS.get(node.value):
        return play
    if len(card_words(node.value)) == 1:
        return Play(read_card(node))
    seats = seats if isinstance(seats, Seats) else Seats(seats)
    rest = words_in(re.sub(r"(?<=\s)hand\s*over\b", "hand-over", folded(node.value)))
    words = [_next_part("SEAT", rest, seats) or "", *rest]
    if draft := _draft(node, words, seats):
        return draft
    if not rest or (verb := find_word(VERB_SYNONYMS.get(rest[0], rest[0]), _FORMS)) is None:
        advice = hint(rest[0], [*_FORMS, *VERB_SYNONYMS]) if rest else ""
        if words[0] in _FORMS:
            advice = f' It is written "{_FORMS[words[0]][0]}".'
        elif card := find_card(" ".join(rest)):
            advice = f' A card with its player is written as in "1:{card}".'
        elif len(words) == 2 and words[1].isdecimal():
            read_card(node)
        raise node.fault(f"{quoted(node.value)} is not a move.{advice}")
    form, make = _FORMS[verb]
    kinds = form.split()
    typed = [words[0], *(_next_part(kind, rest, seats) for kind in kinds[1:])]
    lacking = any(word is None and kind != "MARK" for kind, word in zip(kinds, typed, strict=True))
    if rest or lacking or (kinds[0] == "crew" and typed[0] != "crew"):
        spelt = form.replace("PICKER", "SEAT").replace("TASK", "CARD")
        raise node.fault(f'{quoted(node.value)} is not a move. It is written "{spelt}".')
    parts = zip(kinds, typed, strict=True)
    return make(*(_part(k, node._replace(value=word), seats) for k, word in parts if k.isupper()))


def parse_move(text: str, seats: Seats | int = 5) -> Move:
    """A move from its spelling, or `InputError`."""
    return (isinstance(text, str) and _PLAYS.get(text)) or read_move(Node(text), seats)
