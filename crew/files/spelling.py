"""Cards, tokens and moves, as people type them."""

import re
from collections.abc import Callable
from typing import Final

from crew.files.node import Node, find_word, folded, hint, nearest, quoted, words_in
from crew.model.cards import DECK, SUITS, Card, Seat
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

_CARDS: Final = {
    spelling: card
    for card in DECK
    for spelling in (str(card), card.lower(), f"{card.suit}{card.rank}")
}
_PLAYS: Final = {str(card): Play(card) for card in DECK}
_SPLIT_CARD: Final = re.compile(rf"(?<![\w-])({'|'.join(SUITS)}|[pbgyr])[\s_-]+(?=[0-9]+(?!\w))")


def card_words(text: str) -> list[str]:
    """Split text into words, keeping a card such as `Pink 3` together."""
    return words_in(_SPLIT_CARD.sub(r"\1", folded(text)))


def find_card(text: str) -> Card | None:
    """The card that a text names, if any."""
    return _CARDS.get(text) or _CARDS.get(_SPLIT_CARD.sub(r"\1", folded(text)))


def looks_like_a_card(word: str) -> bool:
    """Whether a word is a card, or more likely a slip for one than a name."""
    named = re.fullmatch(r"([a-z]*)[0-9]+", word)
    return bool(find_card(word) or (named and (len(named[1]) < 2 or nearest(named[1], SUITS))))


def read_card(node: Node) -> Card:
    if not isinstance(node.value, str):
        raise node.unwanted('a card such as "P5"')
    if card := find_card(node.value):
        return card
    advice = " Cards are P1-P9, B1-B9, G1-G9, Y1-Y9 and R1-R4."
    named = re.fullmatch(r"([a-z]{3,10})\s*([0-9])", folded(node.value))
    if named and (near := find_card(f"{nearest(named[1], SUITS)}{named[2]}")):
        advice = f' Did you mean "{near}"?'
    raise node.fault(f"{quoted(node.value)} is not a card.{advice}")


def read_token(node: Node) -> Token:
    if isinstance(node.value, int | float) and not isinstance(node.value, bool):
        return TOKENS[node.number(1, 5) - 1]
    if isinstance(node.value, str) and folded(node.value) == "ω":
        return "omega"
    return node.word(TOKENS, "token")


def read_seat(node: Node, seats: int) -> Seat:
    return node.number(0, seats - 1)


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


def _part(kind: str, node: Node, seats: int) -> object:
    match kind:
        case "SEAT":
            return read_seat(node, seats)
        case "PICKER":
            return None if node.is_word("crew") else read_seat(node, seats)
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


def _draft(node: Node, words: list[str], seats: int) -> Draft | None:
    """`2 pass` without a card, or `2 take owner`. What looks like a card is left to be one."""
    takes = len(words) == 3 and words[1] == "take" and not looks_like_a_card(words[2])
    if not takes and words[1:] != ["pass"]:
        return None
    role = read_name(node._replace(value=words[2])) if takes else None
    return Draft(read_seat(node._replace(value=words[0]), seats), role)


def read_move(node: Node, seats: int) -> Move:
    """A move at a table of so many seats. Whether it is legal is the engine's business."""
    if not isinstance(node.value, str):
        raise node.unwanted('a move such as "P5" or "2 take G9"')
    if play := _PLAYS.get(node.value):
        return play
    text = re.sub(r"^(\S+\s+)hand\s*over\b", r"\1hand-over", folded(node.value))
    words = words_in(text)
    if draft := _draft(node, words, seats):
        return draft
    if words[1:2] not in (["appoint"], ["answer"]):
        words = card_words(text)
    if len(words) == 1:
        return Play(read_card(node))
    if not words or (verb := find_word(words[1], _FORMS)) is None:
        advice = hint(words[1], _FORMS) if words else ""
        if words and words[0] in _FORMS:
            advice = f' It is written "{_FORMS[words[0]][0]}".'
        raise node.fault(f"{quoted(node.value)} is not a move.{advice}")
    form, make = _FORMS[verb]
    kinds = form.split()
    typed: list[str | None] = [*words, None] if verb == "radio" and len(words) == 3 else [*words]
    if len(typed) != len(kinds) or (kinds[0] == "crew" and typed[0] != "crew"):
        spelt = form.replace("PICKER", "SEAT").replace("TASK", "CARD")
        raise node.fault(f'{quoted(node.value)} is not a move. It is written "{spelt}".')
    parts = zip(kinds, typed, strict=True)
    return make(*(_part(k, node._replace(value=word), seats) for k, word in parts if k.isupper()))


def parse_move(text: str, seats: int = 5) -> Move:
    """A move from its spelling, or `InputError`."""
    return (isinstance(text, str) and _PLAYS.get(text)) or read_move(Node(text), seats)
