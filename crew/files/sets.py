"""Sets of cards and of tricks in a mission file, read and written."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Final, cast, get_args

from crew.files.card_names import ANY_SUIT, SUIT_NAMES, find_card, read_card
from crew.files.node import Node, every, find_word, folded, hint, quoted, words_in
from crew.model.cards import COLOURS, DECK, EVERY_WORD, ROCKET, SET_WORDS, THAT, Card, in_order
from crew.model.errors import InputError
from crew.model.goals import NamedCards, TrickNumber, TrickWord

_RANGE: Final = re.compile(r"([0-9]{1,2})[-\u2013]([0-9]{1,2})")
_GROUPS: Final = tuple(word for word in EVERY_WORD if word not in DECK)
_OFFERED: Final = (*(word for word in SET_WORDS if word not in DECK), "odd", "even", "7-9")
_BUT: Final = re.compile(r"(?:(.*?)(?<![\s,])[\s,]++(?:but\s+not|except)|not)\s+(.*)", re.DOTALL)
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


_SPLIT_CARD: Final = re.compile(rf"(?<![\w-])({ANY_SUIT})[\s_-]+(?=[0-9]+(?!\w))")
_SUIT_AND_NUMBER: Final = re.compile(rf"({ANY_SUIT})[\s_-]+([1-9])s")
_TWO_SUITS: Final = re.compile(rf"(?<!\w)({ANY_SUIT})\s+or\s+({ANY_SUIT})\s+[0-9]")
_BETWEEN_SETS: Final = re.compile(r"[,;、]|\bor\b")


def _parts(text: str) -> list[list[str]]:
    """The words between one comma or `or` and the next. `that colour` and `pink 9` are one each."""
    joined = re.sub(r"\bthat\s+", "that-", folded(text)).replace("\u2013", "-")
    joined = re.sub(r"(?<=[1-9])['\u2019]s\b", "s", joined)
    parts = (part.strip() for part in _BETWEEN_SETS.split(joined))
    return [[part] if _one_card(part) else words_in(_SPLIT_CARD.sub(r"\1", part)) for part in parts]


def _one_card(text: str) -> Card | None:
    """`pink 9s` is pink 9 too."""
    both = _SUIT_AND_NUMBER.fullmatch(folded(text))
    return find_card(both[1] + both[2] if both and both[1] != "rockets" else text)


def _words(text: str) -> list[str]:
    return [word for part in _parts(text) for word in part]


def _may_narrow(*pair: str) -> bool:
    """Whether two words side by side could mean the cards of both, and not of either."""
    if any(word in DECK for word in pair) or all(word[0].isdigit() for word in pair):
        return False
    one, other = (EVERY_WORD[word] for word in pair)
    ranks_meet = {card.rank for card in one} & {card.rank for card in other}
    suits = [word in (*COLOURS, "rockets", "colours") for word in pair]
    return bool(one & other if all(suits) else ranks_meet) and pair != pair[::-1]


def _word(node: Node, bound: Collection[str]) -> str:
    text = node.text()
    if re.fullmatch(r"[0-9]\s*(rockets|raketen|fus[eé]es)", folded(text)):
        advice = 'For one card write as in "R2", and for a count as in containing.at_least = 2.'
        raise node.fault(f"{quoted(text)} can be read in two ways. {advice}")
    suit = SUIT_NAMES.get(folded(text)) if len(text.strip()) > 1 or not text.isascii() else None
    meant = "rockets" if suit == ROCKET else suit or text.replace("\u2013", "-")
    word: str | None = _one_card(text) or find_word(meant, _GROUPS)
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
    if instead := _INSTEAD.get(folded(text)):
        raise node.fault(f"unknown set of cards {quoted(text)}. {instead}")
    if ranks := re.fullmatch(rf"({ANY_SUIT})([1-9])-([1-9])", folded(text)):
        cards = (find_card(f"{ranks[1]}{n}") for n in range(int(ranks[2]), int(ranks[3]) + 1))
        raise _two_ways(node, f"{ranks[1]} {ranks[2]}-{ranks[3]}", [*filter(None, cards)])
    if folded(text).startswith("non-"):
        raise node.fault(f"unknown set of cards {quoted(text)}. {_INSTEAD['no']}")
    if folded(text)[-1:].isdigit() and not folded(text).isdigit():
        read_card(node)
    raise node.fault(f"unknown set of cards {quoted(text)}.{hint(text, _OFFERED)}")


def _may_reach(one: str, other: str) -> bool:
    """Whether half of a card in two words may be meant for its neighbour, as in `pink 8 or 9s`."""
    suit_before = one in SUIT_NAMES and _SUIT_AND_NUMBER.fullmatch(other)
    suit_after = other in SUIT_NAMES and " " in one and one[0].isdigit()
    return bool(suit_before or suit_after or (" " in one and re.fullmatch("[1-9]s", other)))


def _two_ways(node: Node, text: str, both: Collection[Card] = ()) -> InputError:
    either = 'For the cards of either, put "or" between the sets, and spell a card as in "P9".'
    named = f'write "{" ".join(in_order(both))}"' if 0 < len(both) <= 9 else "name the cards"
    return node.fault(
        f"{quoted(text)} can be read in two ways. {either} For those of both, {named}."
    )


def _union(node: Node, bound: Collection[str]) -> tuple[str, ...]:
    if not (words := every(node.items(_words), lambda item: _word(item, bound))):
        raise node.fault("a set needs at least one card.")
    parts = _parts(node.value) if isinstance(node.value, str) else []
    for part in parts:
        for pair in pairwise(_word(node._replace(value=word), bound) for word in part):
            if _may_narrow(*pair):
                raise _two_ways(node, " ".join(pair), EVERY_WORD[pair[0]] & EVERY_WORD[pair[1]])
    pairs = pairwise(word for part in parts for word in part)
    if any(_may_reach(*pair) for pair in pairs) or (
        parts and _TWO_SUITS.search(folded(node.text()))
    ):
        raise _two_ways(node, node.text())
    return tuple(dict.fromkeys(words))


def named_cards_from(node: Node, bound: Collection[str] = ()) -> NamedCards:
    """A set of cards. Of the words `that colour` and `that number`, it may use those `bound`."""
    text = alone(node)
    if not (split := _BUT.fullmatch(folded(text)) if isinstance(text, str) else None):
        return NamedCards(_union(node, bound))
    words = _union(node._replace(value=split[1]), bound) if split[1] else ("any",)
    named = NamedCards(words, _union(node._replace(value=split[2]), bound))
    if words == ("rockets",) and all(word[0].isdigit() for word in named.but):
        raise node.fault('a rocket has no number in a set. Name the cards, as in "R1 R2 R3".')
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
    items = node.items(_trick_words)
    for item in items:
        if (
            isinstance(item.value, str)
            and " " in item.value.strip()
            and not _SO_MANY.fullmatch(folded(item.value))
        ):
            advice = "For all of them, put commas between. For some of a range, list the numbers."
            raise item.fault(f"{quoted(item.value.strip())} can be read in two ways. {advice}")
    is_saved = node.path[:1] == ("mission",)  # The first release read, and so saved, an empty list.
    if not items and node.path[-1:] != ("not_at",) and not (node.value == [] and is_saved):
        raise node.fault('this names no trick. Name one, such as "last", or leave the key out.')
    return tuple(dict.fromkeys(n for some in every(items, _tricks) for n in some))


def _trick_words(text: str) -> Iterator[str]:
    """Split a list of tricks. `second half` and `last 3` are one item each."""
    for part in re.split(
        r"[,;、]|\band\b", re.sub(r"(?<![\s_])[\s_]++half\b", "-half", folded(text))
    ):
        words = words_in(re.sub(" ?([-\u2013]) ?", r"\1", " ".join(part.split())))
        singles = [word for word in words if word[0].isdigit()]
        ends = [*singles, "last"], ["first", "last"]
        is_a_count = words in ([count, "last"] for count in "2345")
        is_a_list = len(words) == 1 or words == singles or (words in ends and not is_a_count)
        yield from words if is_a_list else [" ".join(words)]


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
    if text in ("second", "third", "fourth", "fifth"):
        raise item.fault(f"write the number of the trick, such as 2, and not {quoted(text)}.")
    word = item.word(["first", *get_args(TrickWord)], "trick")
    return [1 if word == "first" else cast(TrickWord, word)]
