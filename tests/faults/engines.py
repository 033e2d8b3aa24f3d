"""The faulty engines: the reference with one mistake each, from the catalogue in `engines.toml`.

A fault rewrites a few words of one function, in memory, for as long as it is installed.
"""

import inspect
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name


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

    @contextmanager
    def installed(self):
        """Within the block the whole process has the faulty function, however it was imported."""
        function = inspect.unwrap(resolve_name(f"crew.engine.{self.function}"))
        source = inspect.getsource(function)
        if source.count(self.right) != 1:
            raise LookupError(
                f"{self.right!r} does not occur exactly once in {self.function}: "
                "bring this entry of tests/faults/engines.toml up to date"
            )
        undecorated = source[source.index(f"def {function.__name__}(") :]
        defined = {}
        exec(undecorated.replace(self.right, self.wrong), function.__globals__, defined)
        written = function.__code__
        function.__code__ = defined[function.__name__].__code__
        try:
            yield
        finally:
            function.__code__ = written


_CATALOGUE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

FAULTY_ENGINES = {name: Fault(**entry) for name, entry in _CATALOGUE.items()}
