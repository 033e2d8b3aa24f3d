"""Which of the reference's functions the theorems should read, and which code is taken on trust."""

import importlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Final

from crew.model.clauses import STATED_BY

NOT_READ: Final = {
    "crew.api.logbook": "The logbook has no constraints that it could equal. It is tested.",
    "crew.model.table": "Both sides share the deck, so there is nothing to compare. It is tested.",
}
"""Why no theorem reads the functions of a module, though they state a clause."""


def why_not_read(name: str) -> str | None:
    """The reason that is on record for a function, by its dotted name."""
    return next((why for module, why in NOT_READ.items() if name.startswith(f"{module}.")), None)


def dotted(function: Callable[..., Any]) -> str:
    """A function's name, as it stands under `reads`."""
    return f"{function.__module__}.{function.__qualname__}"


@cache
def stating_a_clause() -> list[str]:
    """The functions that state a clause, the constraints' aside."""
    for module in "crew.engine.view", *NOT_READ:
        importlib.import_module(module)
    names = {dotted(function) for functions in STATED_BY.values() for function in functions}
    return sorted(name for name in names if not name.startswith("crew.constraints"))


TRUSTED: Final = {
    "The cards, tables and goals that both sides share": ("crew/model/*.py",),
    "The evaluator, which reads the reference's Python": ("proofs/evaluator/*.py",),
    "Terms, and their translation for the solvers": (
        "crew/logic/*.py",
        "proofs/smtlib.py",
        "proofs/numbers.py",
    ),
    "What the theorems say, and how they are joined": (
        "proofs/topics/*.py",
        "proofs/equivalence/*.py",
        "proofs/shortcuts/*.py",
        "proofs/*.py",
    ),
    "Joining the proved steps into one formula": (
        "crew/constraints/search.py",
        "crew/constraints/choices.py",
        "crew/constraints/play.py",
        "crew/constraints/signals.py",
        "crew/shortcuts/*.py",
        "crew/api/formula.py",
    ),
    "Reading files, and drawing conclusions from a solver's answers": (
        "crew/files/*.py",
        "crew/analysis/inquiry.py",
        "crew/analysis/check/*.py",
        "crew/analysis/solve/*.py",
        "crew/analysis/compare/*.py",
    ),
}
"""Code in which a mistake could give a wrong "no" though every theorem stands."""


def trusted_lines() -> dict[str, int]:
    """How many lines that are not blank each part has. A file counts for its first part."""
    root, sizes, seen = Path(__file__).parents[1], {}, set[Path]()
    for part, patterns in TRUSTED.items():
        paths = {path for pattern in patterns for path in root.glob(pattern)} - seen
        lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
        sizes[part], seen = sum(bool(line.strip()) for line in lines), seen | paths
    return sizes
