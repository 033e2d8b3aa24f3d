"""How much a seat likes each choice: a network of one hidden layer, over the rows of `features`.

Its weights are whole numbers, so its sums are exact, and the same on every machine.
"""

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from crew.players.kernel.compiling import Array, Records, compiled, records
from crew.players.kernel.features import MOST_ROWS, Outlook, describe, look_around
from crew.players.kernel.instructions import WIDTH, balance, lowest
from crew.players.kernel.position import QUIET, Position

WEIGHTS: Final = Path(__file__).with_name("habits.npz")
UNIT: Final = 1 / 64
"""What a weight of 1 stands for. A liking of 1 more makes a choice e times as likely."""


class Mind(NamedTuple):
    """Weights by phase, row and unit, and room to think in."""

    weights: Array
    outlook: Records[Outlook]
    rows: Array
    hidden: Array
    likings: Array
    """By card, for the choices that were last considered."""


def mind_with(weights: Array) -> Mind:
    rows, hidden = np.zeros(MOST_ROWS, np.int32), np.zeros(WIDTH, np.int16)
    return Mind(weights, records(Outlook), rows, hidden, np.zeros(QUIET + 1))


@cache
def learnt(kind: str) -> Array:
    """The weights for missions of `tasks` alone, or for those with `goals`."""
    with np.load(WEIGHTS) as stored:
        return stored[kind].astype(np.int16)


@compiled
def consider(mind: Mind, position: Position, hand: int, choices: int) -> int:
    """Fill in the actor's liking for each choice, and give the favourite."""
    outlook, weights, favourite = mind.outlook[0], mind.weights[position.phase], lowest(choices)
    look_around(position, hand, outlook)
    while choices:
        card = lowest(choices)
        choices &= choices - 1
        count = describe(position, outlook, card, mind.rows)
        mind.likings[card] = UNIT * balance(weights, mind.rows, count, mind.hidden)
        favourite = card if mind.likings[card] > mind.likings[favourite] else favourite
    return favourite
