"""Cards as people type them: one, or many in a text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Final

from crew.files.node import Node, folded, nearest, quoted
from crew.model.cards import DECK, Card, Suit

_NAMES: Final[dict[Suit, str]] = {
    "pink": "p pink red rosa rot rose rouge ピンク 桃 桃色 赤 赤色",
    "blue": "b blue blau bleu bleue 青 青色",
    "green": "g green grün gruen grun vert verte 緑 緑色",
    "yellow": "y yellow gelb jaune 黄 黄色",
    "rocket": "r rocket rockets rakete raketen fusée fusées fusee fusees ロケット",
}
SUIT_NAMES: Final = {name: suit for suit, names in _NAMES.items() for name in names.split()}
"""In English, German, French and Japanese. Pink is printed so dark that many call it red."""

ANY_SUIT: Final = "|".join(sorted(SUIT_NAMES, key=len, reverse=True))
_ONE_CARD: Final = re.compile(rf"({ANY_SUIT})[\s_:の-]*([0-9])|([0-9])[\s_-]*({ANY_SUIT})")
_CARDS: Final = {str(card): card for card in DECK}
_RUN_TOGETHER: Final = re.compile(r"(?<=[0-9])(?=(?:ピンク|ロケット|[桃赤青緑黄]色?)の?[0-9])")
_WORD: Final = re.compile(r"[^\s,;、|/]+")
_NONE_OF_A_SUIT: Final = re.compile(rf"(?<!\S)({ANY_SUIT}):?\s*[-\u2013\u2014](?![^\s,;|/])")
_FIRST_OF_A_SUIT: Final = re.compile(rf"(?<!\S)({ANY_SUIT})(?=[0-9](?![0-9]))")


def find_card(text: str) -> Card | None:
    """The card that a text names, if any."""
    if text in _CARDS or not (named := _ONE_CARD.fullmatch(folded(text))):
        return _CARDS.get(text)
    suit, rank = SUIT_NAMES[named[1] or named[4]], named[2] or named[3]
    return _CARDS.get(f"{suit[0].upper()}{rank}")


def _shape(word: str) -> str:
    """S for a suit, N for a number, and - for any other word."""
    return "S" if word.removesuffix(":") in SUIT_NAMES else "N" if word.isdecimal() else "-"


def _paired(run: list[str]) -> list[str] | None:
    """Suits and ranks as cards, if every suit is before its ranks or every suit after them."""
    shape = "".join(map(_shape, run))
    if not (re.fullmatch("(SN+)+", shape) or re.fullmatch("(N+S)+", shape)):
        return None
    step, suit, cards = 1 if shape[0] == "S" else -1, "", []
    for word in run[::step]:
        if _shape(word) == "S":
            suit = word.removesuffix(":")
        else:
            cards.append(f"{suit} {word}")
    return cards[::step]


def _joined(words: list[str]) -> Iterator[str]:
    for is_loose, group in groupby(words, key=lambda word: _shape(word) != "-"):
        run = list(group)
        yield from (_paired(run) if is_loose else None) or run


def card_words(text: str) -> list[str]:
    """Split text into words, each card one: `Pink 3`, `9 blue`, and two in `P 1 6`."""
    spaced = _NONE_OF_A_SUIT.sub("", _RUN_TOGETHER.sub(" ", folded(text)))
    # Suits and ranks pair up across the whole text, or between commas, or as in `P1 6 7`.
    ways = [spaced], re.split("[,;、]", spaced), [_FIRST_OF_A_SUIT.sub(r"\1 ", spaced)]
    for parts in ways:
        words = [word for part in parts for word in _joined(_WORD.findall(part))]
        if all(_shape(word) == "-" for word in words):
            return words
    return list(_joined(_WORD.findall(spaced)))


def looks_like_a_card(word: str) -> bool:
    """Whether a word is a card, or more likely a slip for one than a name."""
    named = re.fullmatch(r"([a-z]*)[0-9]+", word)
    return bool(find_card(word) or (named and (len(named[1]) < 2 or nearest(named[1], _NAMES))))


def read_card(node: Node) -> Card:
    if not isinstance(node.value, str):
        raise node.unwanted('a card such as "P5"')
    if card := find_card(node.value):
        return card
    advice = " Cards are P1-P9, B1-B9, G1-G9, Y1-Y9 and R1-R4."
    text = folded(node.value)
    named = re.fullmatch(r"([^\W\d]{3,10})\s*([0-9])", text)
    suit = named and nearest(named[1], [name for name in SUIT_NAMES if len(name) > 3])
    if re.fullmatch(r"r\s*[5-9]", text):
        advice += f' R is for the rockets: for red write "P{text[-1]}".'
    elif named and (near := find_card(f"{suit}{named[2]}")):
        advice = f' Did you mean "{near}"?'
    elif _shape(text) != "-":
        advice = (
            ' Put every suit before its numbers, as in "P 1 6 B 2", and leave out an empty suit.'
        )
    raise node.fault(f"{quoted(node.value)} is not a card.{advice}")
