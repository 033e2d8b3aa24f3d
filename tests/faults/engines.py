"""The faulty engines: the reference with one mistake each, from the catalogue in `engines.toml`.

A fault rewrites a few words of one function, in memory, for as long as it is installed.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from proofs.fault import miswritten


@dataclass(frozen=True)
class Fault:
    """One entry of the catalogue, whose head describes the fields."""

    clause: str
    description: str
    function: str
    right: str
    wrong: str
    seen_in: str = "play"
    shipped: bool = False

    def installed(self):
        function = resolve_name(f"crew.engine.{self.function}")
        return miswritten(function, self.right, self.wrong, self.description).installed()


_CATALOGUE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

FAULTY_ENGINES = {name: Fault(**entry) for name, entry in _CATALOGUE.items()}
