"""Small turns of phrase that every message shares."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

_UNSAFE = ("Cc", "Cs", "Zl", "Zp")
_BIDI = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NOT_XML = "\ufffe\uffff"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`P3, P8 and P9`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """`1 trick`, `2 tricks`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def ordinal(place: int) -> str:
    """`1st`, `2nd`, `11th`."""
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def with_names(text: str, names: Sequence[str]) -> str:
    """Our own words, with each `seat 2`, and each `2:` before a card, put as that player's name."""

    def name(match: re.Match[str]) -> str:
        seat = int(match[1] or match[2])
        # A player who is called "Seat 1" must not be renamed when text passes here twice.
        return re.sub(r"(?<=[Ss]eat) ", "\xa0", names[seat]) if seat < len(names) else match[0]

    return re.sub(r"\b[Ss]eat ([0-4])\b|(?<=  )([0-4])(?=:\S)", name, text) if names else text


def plain(text: str) -> str:
    """Someone's text on one line, with what could drive a terminal or break XML spelt out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in _UNSAFE or c in _BIDI + _NOT_XML else c
        for c in text
    )


def in_runs(numbers: Collection[int]) -> str:
    """`1-4, 7 and 9`."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    return listed(a if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
