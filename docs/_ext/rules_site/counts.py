"""The counts that the project knows of itself, which a page writes as ``{{ number_of_clauses }}``.

No solver is run. `conf.py` makes them MyST's substitutions, and Sphinx reads every page again when
that setting changes.
"""

import tomllib
from pathlib import Path
from typing import Final

from crew.conform import vectors
from crew.files.shipped import LOGBOOK, library_campaigns, library_names
from crew.model.clauses import clauses
from proofs.faults import FAULTY_RULES

_TESTS: Final = Path(__file__).parents[3] / "tests"


def _on_shelf(shelf: str, names: tuple[str, ...]) -> int:
    return sum(name.startswith(f"{shelf}/") for name in names)


def counts() -> dict[str, int]:
    """Each count, by the words that follow "the number of"."""
    engines = tomllib.loads((_TESTS / "faults/engines.toml").read_text(encoding="utf-8"))
    faults = len(engines) + len(FAULTY_RULES)
    # Each fault that shows in play has one saved game.
    in_play = len((_TESTS / "agreement/catches.jsonl").read_bytes().splitlines())
    campaigns = _on_shelf("add-ons", library_campaigns())
    return {
        "missions": len(LOGBOOK),
        "clauses": len(clauses()),
        "sequel_tasks": _on_shelf("deep-sea", library_names()),
        "add_on_missions": _on_shelf("add-ons", library_names()) - campaigns,
        "add_on_campaigns": campaigns,
        "game_vectors": len(vectors.stored("games")),
        "perft_vectors": len(vectors.stored("perft")),
        "misdeal_vectors": len(vectors.stored("misdeals")),
        "campaign_vectors": len(vectors.stored("campaigns")),
        "faulty_engines": len(engines),
        "faulty_rule_sets": len(FAULTY_RULES),
        "faults": faults,
        "faults_in_play": in_play,
    }


def substitutions() -> dict[str, str]:
    """The counts as pages name and show them."""
    return {f"number_of_{name}": f"{count:,}" for name, count in counts().items()}
