"""A pool on a Dask cluster."""

import os
import pickle
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from time import monotonic
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..engine.interface import Poll
from ..errors import ClusterError, OptionError, PegwiseWarning, quoted
from . import remote
from .job import LONGEST_JOB, Job

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_SECONDS = 5
HEADCOUNT_SECONDS = 1.0
PATIENCE = 0.25
"""Seconds that a job may take while workers are idle. Much of its work is lost with it."""
JOBS_A_SECOND = 250
"""Shorter jobs than would make this many only queue up at the scheduler."""


def seconds_allowed(pending: int, capacity: int, elapsed: float) -> float:
    """Return how long the last of the pending jobs may take, if it could be divided.

    Even when all workers are busy they may soon wait for it, so it gets only a part of the time
    that the search has taken so far. While some are idle, it gets a smaller part.
    """
    least = max(PATIENCE, pending / JOBS_A_SECOND)
    if pending < capacity:
        return min(LONGEST_JOB, least + elapsed / 50)
    return LONGEST_JOB if capacity <= 2 else min(LONGEST_JOB, least + elapsed / 10)


def _remote_call() -> Callable[..., tuple[str, str | None, Any]]:
    """Return a function that travels by value, so that it runs where pegwise is old or missing."""
    module, version = remote.__name__, __version__

    def call(name: str, *arguments: object) -> tuple[str, str | None, Any]:
        import socket
        from importlib import import_module

        try:
            theirs = import_module("pegwise").__version__
        except ImportError:
            theirs = None
        result = getattr(import_module(module), name)(*arguments) if theirs == version else None
        return socket.gethostname(), theirs, result

    return call


class Cluster:
    """See `Pool` for what each method does."""

    def __init__(self, client: "Client", make_shared: Callable[[], object], poll: Poll) -> None:
        self.pending, self.longest_job = 0, LONGEST_JOB
        self.capacity = 1
        self._client, self._poll = client, poll
        self._id, self._call = os.urandom(16).hex(), _remote_call()
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._running: dict[Future[Any], Callable[[Any], None]] = {}
        self._started = self._counted = monotonic()
        self._is_staffed = True
        # This may be large. As a result on the cluster, it travels to each worker only once.
        with self._talking():
            packed = zlib.compress(pickle.dumps(make_shared), 1)
            self._recipe = client.submit(bytes, packed, key=f"pegwise-{self._id}")

    def start(self, job: Job, then: Callable[[Any], None]) -> None:
        self.pending += 1
        seconds = seconds_allowed(self.pending, self.capacity, monotonic() - self._started)
        parcel = pickle.dumps((self._id, job, seconds))
        with self._talking():
            key = f"pegwise-{os.urandom(16).hex()}"
            future = self._client.submit(self._call, "run", self._recipe, parcel, key=key)
        self._running[future] = then
        future.add_done_callback(self._finished.put)

    def step(self) -> None:
        self._poll()
        if monotonic() - self._counted > HEADCOUNT_SECONDS:
            self.count_workers()
            return
        try:
            future = self._finished.get(timeout=0.2)
        except Empty:
            return
        with self._talking():
            result = _unwrapped(future.result())
        self.pending -= 1
        self._running.pop(future)(pickle.loads(result))

    def count_workers(self) -> None:
        """Notice the workers that have joined or died."""
        with self._talking():
            threads = sum(self._client.nthreads().values())
        if self._is_staffed and not threads:
            warnings.warn("the cluster has no workers; waiting for one", PegwiseWarning, 2)
        self.capacity, self._is_staffed, self._counted = max(threads, 1), threads > 0, monotonic()

    def dismiss(self) -> None:
        """Tell the workers that the search has ended, if they can be told quickly."""
        with suppress(Exception):
            self._client.sync(
                self._client.run, self._call, "forget", self._id, wait=True, callback_timeout=0.5
            )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise ClusterError(
                "one job was on several workers when they died; if they ran out of memory,"
                " lower --memory"
            ) from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise ClusterError("the connection to the Dask scheduler was lost") from None
            raise


def _unwrapped(reply: tuple[str, str | None, bytes]) -> bytes:
    host, version, result = reply
    if version != __version__:
        has = "no pegwise" if version is None else f"pegwise {version}"
        raise ClusterError(f"a worker on {host} has {has}; install pegwise {__version__} there")
    return result


@contextmanager
def connected(
    address: str, make_shared: Callable[[], object], processes: int, poll: Poll
) -> Iterator[Cluster]:
    """Join the cluster of a scheduler, or for `local` start one with this many processes.

    Each process calls `make_shared` once, for its `Worker.shared`.
    """
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            '--scheduler needs the extra "cluster": in the source folder, pip install ".[cluster]"'
        ) from None

    class Wary(Client):
        def start(self, **options: Any) -> None:
            """Give up on a port that accepts the connection, and then says nothing."""
            super().start(callback_timeout=CONNECT_SECONDS, **options)  # type: ignore[no-untyped-call]

        def __del__(self) -> None:
            """Do nothing: a client that failed to start would hang here, and print a traceback."""

    with ExitStack() as stack:
        if address == "local":
            address = stack.enter_context(started_locally(processes))
        try:
            client = Wary(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception:  # Each kind of bad address has an error of its own.
            raise ClusterError(
                f"no Dask scheduler answers at {quoted(address, 100)}; give an address such as"
                " tcp://127.0.0.1:8786, or local"
            ) from None
        stack.callback(client.close)
        cluster = Cluster(client, make_shared, poll)
        stack.callback(cluster.dismiss)
        cluster.count_workers()
        yield cluster


@contextmanager
def started_locally(processes: int) -> Iterator[str]:
    """Start a cluster, and yield its address.

    It has a process and a session of its own, so that Ctrl-C does not reach it, and it can be ended
    at once at any stage. It also ends if this process dies, which closes its input.
    """
    with (
        TemporaryDirectory(prefix="pegwise-", ignore_cleanup_errors=True) as folder,
        Popen(
            [sys.executable, "-P", "-m", f"{__package__}.local_cluster", str(processes), folder],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            text=True,
            start_new_session=True,
        ) as process,
    ):
        try:
            if not (address := process.stdout and process.stdout.readline().strip()):
                raise ClusterError("Dask could not start a local cluster; try dask scheduler")
            yield address
        finally:
            process.kill()
