"""Cards, tasks and tokens as SVG shapes. Each suit has a symbol, so colour only helps."""

from typing import Final, Literal, NamedTuple

from crew.model.cards import Card, Suit
from crew.model.tasks import ARROWS, OMEGA, Token
from crew.render import svg

WIDTH: Final = 36
HEIGHT: Final = 50
TASK_HEIGHT: Final = 26
TOKEN_SIZE: Final = 26


class Look(NamedTuple):
    """A suit's colour, the ink that is legible on it, and its symbol, a path around (0, 0)."""

    colour: str
    ink: str
    symbol: str


LOOKS: Final[dict[Suit, Look]] = {
    "pink": Look("#d6246e", "#fff", "M0-8Q1.6-1.6 8 0Q1.6 1.6 0 8Q-1.6 1.6-8 0Q-1.6-1.6 0-8Z"),
    "blue": Look(
        "#1a6fd4",
        "#fff",
        "M0-6.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13ZM0-3a3 3 0 1 1 0 6a3 3 0 1 1 0-6Z",
    ),
    "green": Look("#1b8549", "#fff", "M0-6.8L7.2 6H-7.2Z"),
    "yellow": Look("#f7c526", "#3d2e00", "M1.5-7A7 7 0 1 0 6.8 2.6A5.7 5.7 0 0 1 1.5-7Z"),
    "rocket": Look(
        "#252a41",
        "#fff",
        "M0-9C3.4-6 4-2.4 3.4 1.4L6.4 4.6V7.6L2.4 5H-2.4L-6.4 7.6V4.6L-3.4 1.4C-4-2.4-3.4-6 0-9Z"
        "M0-4.2a1.6 1.6 0 1 0 0 3.2a1.6 1.6 0 1 0 0-3.2ZM-1.5 6.2H1.5L0 9.4Z",
    ),
}
_EDGE: Final = "#8a92b2"


def _centred(words: object, x: float, y: float, size: int, ink: str) -> str:
    return f'<g text-anchor="middle">{svg.text(str(words), x, y, size, ink, bold=True)}</g>'


def _rank(card: Card, x: float, y: float, size: int) -> str:
    return _centred(card.rank, x, y, size, LOOKS[card.suit].ink)


def _symbol(card: Card, x: float, y: float, scale: float) -> str:
    look = LOOKS[card.suit]
    place = f"translate({x} {y}) scale({scale})"
    return f'<path transform="{place}" d="{look.symbol}" fill="{look.ink}"/>'


def _blank(card: Card, height: int, radius: int) -> str:
    colour = LOOKS[card.suit].colour
    return (
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="{radius}" '
        f'fill="{colour}" stroke="{_EDGE if card.suit == "rocket" else colour}"/>'
    )


def card_shape(card: Card) -> str:
    """A playing card, `WIDTH` by `HEIGHT`."""
    return _blank(card, HEIGHT, 5) + _rank(card, 18, 23, 21) + _symbol(card, 18, 36.5, 1)


def task_shape(card: Card) -> str:
    """A task card, which lies on its side: `WIDTH` by `TASK_HEIGHT`."""
    return _blank(card, TASK_HEIGHT, 4) + _rank(card, 10.5, 18.5, 16) + _symbol(card, 25, 13, 0.75)


def back_shape(height: int) -> str:
    """A card or a task that lies face down: a planet and its ring."""
    ring = f'transform="rotate(-20 18 {height / 2})" fill="none" stroke="#aab2e8"'
    return (
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="4" fill="#454d85" '
        f'stroke="{_EDGE}"/><circle cx="18" cy="{height / 2}" r="5.5" fill="#aab2e8"/>'
        f'<ellipse cx="18" cy="{height / 2}" rx="11.5" ry="3.5" {ring}/>'
    )


def token_shape(token: Token) -> str:
    """A task token, `TOKEN_SIZE` across."""
    disc = f'<circle cx="13" cy="13" r="12.5" fill="#5b3fc4" stroke="{_EDGE}"/>'
    if token in ARROWS:
        left = 11.5 - 2 * (len(token) - 1)
        path = "".join(f"M{left + 4 * n} 8.5l3.5 4.5-3.5 4.5" for n in range(len(token)))
        return (
            f'{disc}<path d="{path}" fill="none" stroke="#fff" stroke-width="1.8" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
    return disc + _centred("Ω" if token == OMEGA else token, 13, 18.3, 15, "#fff")


def _waves(x: float, y: float, scale: float, ink: str) -> str:
    arcs = "M-4-4a5.5 5.5 0 0 0 0 8m8-8a5.5 5.5 0 0 1 0 8"
    arcs += "M-6.5-6.5a9 9 0 0 0 0 13m13-13a9 9 0 0 1 0 13"
    return (
        f'<g transform="translate({x} {y}) scale({scale})"><circle r="2" fill="{ink}"/>'
        f'<path d="{arcs}" fill="none" stroke="{ink}" stroke-width="1.6"/></g>'
    )


def radio_shape(side: Literal["green", "red"]) -> str:
    """A radio token, `TOKEN_SIZE` across. Its red side is struck through."""
    colour = {"green": "#12a150", "red": "#c22a2a"}[side]
    disc = f'<circle cx="13" cy="13" r="12" fill="{colour}" stroke="#fff" stroke-width="2"/>'
    stroke = '<path d="M5 21L21 5" stroke="#fff" stroke-width="2.6"/>' * (side == "red")
    return disc + _waves(13, 13, 0.95, "#fff") + stroke


def reminder_shape() -> str:
    """The reminder card, of a playing card's size."""
    return (
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="5" fill="#eef0ff" '
        f'stroke="{_EDGE}"/>{_centred("!", 18, 23, 21, svg.INK)}{_waves(18, 36.5, 1, "#17713e")}'
    )
