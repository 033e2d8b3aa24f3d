"""The faulty engines: the reference with one mistake each, from the catalogue in `engines.toml`.

A fault rewrites a few words of one function, in memory, for as long as it is installed.
"""

import inspect
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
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
        written = self._function.__code__
        self._function.__code__ = self._faulty_code
        try:
            yield
        finally:
            self._function.__code__ = written

    @cached_property
    def _function(self):
        return inspect.unwrap(resolve_name(f"crew.engine.{self.function}"))

    @cached_property
    def _faulty_code(self):
        source, name = inspect.getsource(self._function), self._function.__name__
        if source.count(self.right) != 1:
            raise LookupError(
                f"{self.right!r} does not occur exactly once in {self.function}: "
                "bring this entry of tests/faults/engines.toml up to date"
            )
        faulty, defined = source[source.index(f"def {name}(") :].replace(self.right, self.wrong), {}
        exec(faulty, self._function.__globals__, defined)
        return defined[name].__code__


_CATALOGUE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

FAULTY_ENGINES = {name: Fault(**entry) for name, entry in _CATALOGUE.items()}
