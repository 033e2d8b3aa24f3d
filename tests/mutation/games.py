"""Fixed deals in which seat 0 is the commander."""

from crew import Game, engine
from crew.api.game import record_of
from crew.model.cards import DECK

YELLOW = [f"Y{rank}" for rank in range(1, 10)]
HANDS = {
    2: [
        "P1 P2 P3 P4 P5 P6 P7 P8 P9 R1 R2 R3 R4",
        [[f"G{rank}", f"Y{rank}"] for rank in range(1, 8)],
        "B1 B2 B3 B4 B5 B6 B7 B8 B9 G8 G9 Y8 Y9",
    ],
    3: [DECK[::-1][seat::3] for seat in range(3)],
    4: [
        "P2 P5 P8 B4 G1 G2 G3 G4 R1 R4",
        "P1 P3 B1 G5 G6 G7 G8 G9 Y1 R2",
        "P4 B2 B3 B5 B6 B7 B8 B9 Y2 R3",
        "P6 P7 P9 Y3 Y4 Y5 Y6 Y7 Y8 Y9",
    ],
    5: [DECK[::-1][seat::5] for seat in range(5)],
}
LOOSE = {"goals": {"even": {"max_lead": 5}}}
"""A mission that stays open for several tricks."""
EXCHANGE = LOOSE | {"exchange": {"after_trick": 1}}


def dealt(mission=None, players=4, moves="", **keys):
    """The game after some moves, which stand apart by commas."""
    variant = "jarvis" if players == 2 else "standard"
    return Game(HANDS[players], mission=mission, variant=variant, moves=moves, **keys)


def state_of(game):
    return engine.replay(record_of(game)).state
