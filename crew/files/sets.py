"""Sets of cards and of tricks in a mission file, read and written."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Final, cast, get_args

from crew.files.node import Node, every, find_word, folded, hint, quoted, words_in
from crew.files.spelling import card_words, find_card, read_card
from crew.model.cards import DECK, EVERY_WORD, SET_WORDS, THAT
from crew.model.goals import NamedCards, TrickNumber, TrickWord

_RANGE: Final = re.compile(r"([0-9]{1,2})[-\u2013]([0-9]{1,2})")
_GROUPS: Final = tuple(word for word in EVERY_WORD if word not in DECK)
_OFFERED: Final = (*(word for word in SET_WORDS if word not in DECK), "odd", "even", "7-9")
_BUT: Final = re.compile(r"(?:(.*?)[\s,]+(?:but\s+not|except)|not)\s+(.*)", re.DOTALL)
_MOST_TRICKS: Final = 13
_COUNTS: Final = ("two", "three", "four", "five")
_SO_MANY: Final = re.compile(
    rf"(?:the\s+)?(first|last)[\s_-]+([2-9]|1[0-3]|{'|'.join(_COUNTS)})(?:\s+tricks)?"
)
_FROM_THE_END: Final = 'from the end, "last" and "last 2" to "last 5" can be named.'
_INSTEAD: Final = {
    "and": 'Write "or" between sets, for the cards of either.',
    "no": 'For every other card, write "not", as in "not rockets".',
    **dict.fromkeys(
        ("colour", "color"), 'For any one colour, write for_some = "colour" and "that colour".'
    ),
    "number": 'For any one number, write for_some = "number" and "that number".',
    "submarines": 'They are called "rockets" here.',
}


def _words(text: str) -> list[str]:
    """Split a set's text. `that colour` is one word, and `or` is none."""
    joined = re.sub(r"\bthat\s+", "that-", folded(text)).replace("\u2013", "-")
    return [word for word in card_words(joined) if word != "or"]


def _word(node: Node, bound: Collection[str]) -> str:
    text = node.text()
    word = find_card(text) or find_word(text.replace("\u2013", "-"), _GROUPS)
    if word in THAT and word not in bound:
        kind = str(word).split()[1]
        raise node.fault(f'"{word}" needs for_some = "{kind}" or for_each = "{kind}".')
    if word:
        return str(word)
    if _BUT.fullmatch(folded(text)) or folded(text) in ("not", "but", "except"):
        raise node.fault('"not" stands once, in one text: "not 9s" or "pink, blue but not 9s".')
    if folded(text).startswith("task"):
        raise node.fault(f"{quoted(text)} cannot be mixed with other cards, or used here.")
    if _RANGE.fullmatch(folded(text)):
        raise node.fault(f'{quoted(text)} is no range of numbers. Write one such as "7-9".')
    if advice := _INSTEAD.get(folded(text)):
        raise node.fault(f"unknown set of cards {quoted(text)}. {advice}")
    if re.fullmatch(r"[a-z]+[1-9]-[1-9]", folded(text)):
        raise node.fault('for some numbers of one colour, write as in "pink but not 4-9".')
    if folded(text)[-1:].isdigit() and not folded(text).isdigit():
        read_card(node)
    raise node.fault(f"unknown set of cards {quoted(text)}.{hint(text, _OFFERED)}")


def _union(node: Node, bound: Collection[str]) -> tuple[str, ...]:
    if not (words := every(node.items(_words), lambda item: _word(item, bound))):
        raise node.fault("a set needs at least one card.")
    for part in (
        re.split(r"[,;、]|\bor\b", folded(node.value)) if isinstance(node.value, str) else ()
    ):
        for pair in pairwise(_word(node._replace(value=word), bound) for word in _words(part)):
            if {*pair} - {*SET_WORDS}:
                raise node.fault(
                    f"{quoted(' '.join(pair))} can be read in two ways. For the cards of either, "
                    'put "or" between them. For those of both, write as in "pink but not even".'
                )
    return tuple(dict.fromkeys(words))


def named_cards_from(node: Node, bound: Collection[str] = ()) -> NamedCards:
    """A set of cards. Of the words `that colour` and `that number`, it may use those `bound`."""
    text = alone(node)
    if not (split := _BUT.fullmatch(folded(text)) if isinstance(text, str) else None):
        return NamedCards(_union(node, bound))
    words = _union(node._replace(value=split[1]), bound) if split[1] else ("any",)
    named = NamedCards(words, _union(node._replace(value=split[2]), bound))
    if not named.cards and not {*named.but} & {*THAT}:
        raise node.fault(f"{quoted(str(text))} leaves no card.")
    return named


def alone(node: Node) -> object:
    """A value, or the one item of a list."""
    return node.value[0] if isinstance(node.value, list) and len(node.value) == 1 else node.value


def set_data(cards: NamedCards | None) -> str | list[str] | None:
    """A set as a file spells it."""
    if cards and cards.but:
        words = "" if cards.words == ("any",) else f"{', '.join(cards.words)} but "
        return f"{words}not {', '.join(cards.but)}"
    listing = list(map(str, cards.words)) if cards else []
    return listing[0] if len(listing) == 1 else listing or None


def trick_numbers_from(node: Node) -> tuple[TrickNumber, ...]:
    """Tricks by number, range or word. A range becomes its numbers."""
    return tuple(
        dict.fromkeys(n for some in every(node.items(_trick_words), _tricks) for n in some)
    )


def _trick_words(text: str) -> Iterator[str]:
    """Split a list of tricks. `second half` and `last 3` are one item each."""
    for part in re.split(r"[,;、]|\band\b", re.sub(r"[\s_]+half\b", "-half", folded(text))):
        yield from [part] if _SO_MANY.fullmatch(part.strip()) else words_in(part)


def _tricks(item: Node) -> Sequence[TrickNumber]:
    text = folded(item.value) if isinstance(item.value, str) else ""
    if ends := _RANGE.fullmatch(text):
        if not 1 <= int(ends[1]) <= int(ends[2]) <= _MOST_TRICKS:
            raise item.unwanted(f'tricks from 1 to {_MOST_TRICKS}, in order, such as "1-4"')
        return range(int(ends[1]), int(ends[2]) + 1)
    if some := _SO_MANY.fullmatch(text):
        count = int(some[2]) if some[2].isdigit() else _COUNTS.index(some[2]) + 2
        if some[1] == "first":
            return range(1, count + 1)
        if count > len(_COUNTS) + 1:
            raise item.fault(f'{_FROM_THE_END} For two single tricks, write "last, {count}".')
        return [cast(TrickWord, f"last-{_COUNTS[count - 2]}")]
    if text.endswith("-last"):
        raise item.fault(_FROM_THE_END)
    if not text[:1].isalpha():
        return [item.number(1)]
    word = item.word(["first", *get_args(TrickWord)], "trick")
    return [1 if word == "first" else cast(TrickWord, word)]
