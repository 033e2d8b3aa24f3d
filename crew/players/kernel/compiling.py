"""Numba with types that mypy can follow, and with a cache that notices every change."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, Protocol, TypeAlias, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np

_Function = TypeVar("_Function", bound=Callable[..., object])
_Record = TypeVar("_Record")

Array: TypeAlias = Any
"""A NumPy array of numbers. Inside the kernel its items are plain numbers."""

_NUMBA: Final[Any] = numba
_SOURCE: Final = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:12]


class Records(Protocol[_Record]):
    """A NumPy array whose items have the fields of a class."""

    def copy(self) -> "Records[_Record]": ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_Record]: ...
    def __getitem__(self, place: int, /) -> _Record: ...
    def __setitem__(self, place: int, record: _Record, /) -> None: ...


def records(kind: type[_Record], count: int = 1) -> Records[_Record]:
    """So many records of zeros. A field is a number, or an array that is annotated with a shape."""
    return cast("Records[_Record]", np.zeros(count, _LAYOUTS[kind]))


def filled(kind: type[_Record], rows: Sequence[Mapping[str, int]]) -> Records[_Record]:
    """A record for each row, with zero in the fields that it does not name."""
    values = [tuple(row.get(name, 0) for name in _LAYOUTS[kind].names) for row in rows]
    return cast("Records[_Record]", np.array(values, _LAYOUTS[kind]))


_LAYOUTS: Final[dict[type, Any]] = {}


def record(kind: type[_Record]) -> type[_Record]:
    """Mark a class as the layout of a record. It never has instances."""
    hints = get_type_hints(kind, include_extras=True)
    fields = [(name, np.int64, *get_args(hint)[1:]) for name, hint in hints.items()]
    _LAYOUTS[kind] = np.dtype((np.record, np.dtype(fields, align=True)))
    return kind


def compiled(function: _Function) -> _Function:
    """A function that only the kernel calls. It may not allocate, so it counts no references."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(_Function, _NUMBA.njit(function, _nrt=False, fastmath=True, **options))


def entry(function: _Function) -> _Function:
    """A function that Python calls. It is compiled on first use, and kept on disk if it can be.

    Numba looks only at the function's own file to see if its copy is stale, and the name is all
    that else tells copies apart. So the name gets a hash of the whole kernel.
    """
    function.__qualname__ += f"_{_SOURCE}"
    options = {"_nrt": False, "nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    try:
        kept = _NUMBA.njit(function, cache=True, **options)
    except RuntimeError:
        _say_why_it_is_slow()
        return cast(_Function, _NUMBA.njit(function, **options))
    if not any(Path(kept.stats.cache_path).glob(f"*_{_SOURCE}*")):
        _say_why_it_is_slow()
    return cast(_Function, kept)


@cache
def _say_why_it_is_slow() -> None:
    if sys.stderr and sys.stderr.isatty():
        sys.stderr.write("Compiling the computer's inner loop, which takes some 20 seconds.\n")
