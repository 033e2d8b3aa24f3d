"""The terms of `glossary.md`, and sentences whose terms lead there."""

import re
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup, escape

from crew.model.wording import plain
from crew.pages.html import Links


class Term(NamedTuple):
    """`names` has the English one first. `meaning` leaves out where to read on."""

    names: list[str]
    meaning: str
    is_of_the_game: bool


@cache
def terms() -> list[Term]:
    text = (Path(__file__).parents[2] / "glossary.md").read_text(encoding="utf-8")
    blocks = re.findall(r":sorted:\n(.*?)^:::", text, re.DOTALL | re.MULTILINE)
    return [
        Term(names.splitlines(), _meaning(told), block is blocks[0])
        for block in blocks
        for names, told in re.findall(r"((?:^\S.*\n)+)((?:^  .*\n)+)", block, re.MULTILINE)
    ]


def _meaning(told: str) -> str:
    return " ".join(dedent(told).split()).partition(" See ")[0].replace("`", "")


def anchor(name: str) -> str:
    """The id that Sphinx gives a term."""
    return "term-" + re.sub(r"\W+", "-", name)


@cache
def _linked() -> dict[str, str]:
    """The longest first, so that "radio token" is not taken for "radio"."""
    names = [term.names[0] for term in terms() if term.is_of_the_game]
    return {name.lower(): name for name in sorted(names, key=len, reverse=True)}


def glossed(sentence: str, link: Links) -> Markup:
    """A sentence in which the first use of each of the game's terms leads to the glossary.

    "Suits their tokens" and "hand one task" are verbs.
    """
    pattern = rf"\b({'|'.join(map(re.escape, _linked()))})(s?)\b(?! their| one task)"
    before, *pieces = re.split(pattern, plain(sentence), flags=re.IGNORECASE)
    html, seen = escape(before), set()
    for word, ending, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        name = _linked()[word.lower()]
        form = Markup("{1}" if name in seen else '<a class="site-term" href="{0}">{1}</a>')
        html += form.format(link("term", name), word + ending) + after
        seen.add(name)
    return html
