"""How much a file may hold. Each limit is far above any real use."""

from typing import Final

CHARACTERS: Final = 2**20
"""In one game or mission. A batch may have any number of lines, each this long."""
NESTING: Final = 32
NUMBER: Final = 1_000_000
GOALS: Final = 200
COMPARISONS: Final = 1000
"""In one goal, once it is spelt out player by player, colour by colour and run by run."""
ROLES: Final = 20
ANSWERS: Final = 20
MISSIONS: Final = 200
"""In one campaign."""
MOVES: Final = 10_000
FAULTS: Final = 100
"""Reading stops once this many faults are found in one game or mission."""
