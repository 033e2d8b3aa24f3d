"""Batches on a Dask cluster. The scheduler gives a lost worker's batches to the others."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, Final
from uuid import uuid4

from crew.analysis.rate.trial import Batch, Shares
from crew.model.errors import InputError
from crew.model.wording import plain

_SECONDS_TO_CONNECT: Final = 10
_QUEUED_PER_THREAD: Final = 16


def on_cluster(
    address: str, work: Callable[[Batch], Shares], batches: Iterable[Batch]
) -> Generator[Shares, None, None]:
    """Like `map`, in order and in flat memory. Every worker needs this release of the package."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In the clone, run: pip install ".[dask]"'
        ) from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise _fault(address, f"no Dask scheduler answers there ({error})") from None
    queue: deque[Any] = deque()
    with client:
        try:
            for batch in batches:
                queue.append(client.submit(partial(work, batch), key=f"rate-{uuid4().hex}"))
                while len(queue) > _QUEUED_PER_THREAD * max(sum(client.nthreads().values()), 1):
                    yield queue.popleft().result()
            while queue:
                yield queue.popleft().result()
        except (OSError, CancelledError, distributed.KilledWorker) as error:
            cause = f"the cluster failed ({error}). The same command goes on from here"
            raise _fault(address, cause) from None


def _fault(address: str, cause: str) -> InputError:
    return InputError(plain(f"--scheduler {address}: {cause}."))
