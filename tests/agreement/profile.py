"""How hard the comparisons try.

`CREW_TESTS=long` makes them larger, with a fresh seed. `CREW_SEED` repeats a run's seed.
"""

import gc
import os
import secrets
from pathlib import Path

LONG = os.environ.get("CREW_TESTS") == "long"
SEED = int(os.environ.get("CREW_SEED") or (secrets.randbelow(10**6) if LONG else 0))
os.environ["CREW_SEED"] = str(SEED)  # The processes that share the tests inherit it.

ROOT = Path(__file__).resolve().parents[2]
OUTPUT = ROOT / "build" / "agreement"
"""Where the report goes, and the game file of a disagreement."""


def collect_rarely():
    """Formulas are millions of small objects, and looking them over for cycles doubles the time."""
    gc.set_threshold(200_000, 50, 100)
