"""A formula on one line, or as a block whose indentation takes the place of brackets."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, NamedTuple

_WIDTH: Final = 72
_BULLET: Final = "•"


class Grip(IntEnum):
    """How firmly a formula holds together without brackets."""

    LOOSE = 0
    RELATION = 1
    ATOM = 2


class Formula(NamedTuple):
    """Its `block`, of parts under their headings, is used if its `line` is too long."""

    line: str
    grip: Grip = Grip.ATOM
    block: Sequence[tuple[str, "Formula"]] = ()

    def operand(self, grip: Grip = Grip.RELATION) -> str:
        """The line, in brackets unless it holds together so firmly."""
        return self.line if self.grip >= grip else f"({self.line})"

    def lines(self, width: int = _WIDTH) -> list[str]:
        if not self.block or (len(self.line) <= width and "\n" not in self.line):
            return self.line.split("\n")
        lines = []
        for head, part in self.block:
            first, *rest = part.lines(width - 2 if head else width)
            if not head:
                lines += [first, *rest]
            elif head == _BULLET or (not rest and len(head + first) < width):
                lines += [f"{head} {first}", *(f"  {line}" for line in rest)]
            else:
                lines += [head, *(f"  {line}" for line in (first, *rest))]
        return lines


class Written(NamedTuple):
    """A formula's text, and what the names in it mean."""

    text: str
    key: dict[str, str]


def summary(docstring: str) -> str:
    """The first sentence, for a key."""
    return docstring.split("\n")[0].partition(". ")[0].replace("`", "").removesuffix(".")


def headed(head: str, body: Formula) -> Formula:
    """A quantifier or the like, which reaches to the end of its body."""
    return Formula(f"{head} {body.line}", Grip.LOOSE, [(head, body)])


def phrased(*parts: tuple[str, Formula]) -> Formula:
    """Operands, each after its words: `if` this, `then` that."""
    line = " ".join(f"{words} {part.operand()}" for words, part in parts)
    return Formula(line.lstrip(), Grip.LOOSE, parts)


def stacked(parts: Iterable[Formula]) -> Formula:
    """One under another, however short they are."""
    return _lines([("", part) for part in parts])


def bulleted(head: str, parts: Iterable[Formula]) -> Formula:
    return _lines([("", Formula(head)), *((_BULLET, part) for part in parts)])


def _lines(block: Sequence[tuple[str, Formula]]) -> Formula:
    return Formula("\n".join(f"{head} {p.line}".lstrip() for head, p in block), Grip.LOOSE, block)
