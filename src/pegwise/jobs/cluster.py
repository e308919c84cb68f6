"""A pool on a Dask cluster."""

import os
import pickle
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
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
    from distributed import Client, Future, Security

CONNECT_SECONDS = 5
HEADCOUNT_SECONDS = 1.0
PATIENCE = 0.25
"""Seconds that a job may take while workers are idle. Much of its work is lost with it."""
JOBS_A_SECOND = 250
"""Shorter jobs than would make this many only queue up at the scheduler."""
NO_WORKERS = "the cluster has no workers; waiting for one"
MORE_ROOM = "lower --memory, or raise the workers' --memory-limit"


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


@dataclass
class _Errand:
    """A job on its way. If it was sent again it has several futures, and the first to end wins."""

    parcel: bytes
    then: Callable[[Any], None]
    futures: "list[Future[Any]]" = field(default_factory=list)


class Cluster:
    """See `Pool` for what each method does."""

    def __init__(self, client: "Client", make_shared: Callable[[], object], poll: Poll) -> None:
        self.pending, self.longest_job = 0, LONGEST_JOB
        self.capacity = 1
        self._client, self._poll = client, poll
        self._id, self._call = os.urandom(16).hex(), _remote_call()
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._running: dict[Future[Any], _Errand] = {}
        self._started = self._counted = monotonic()
        self._paused: set[str] = set()
        self._said: set[str] = set()
        self._packed = zlib.compress(pickle.dumps(make_shared), 1)
        # This may be large. As a result on the cluster, it travels to each worker only once.
        self._recipe = self._submit(bytes, self._packed)

    def start(self, job: Job, then: Callable[[Any], None]) -> None:
        self.pending += 1
        seconds = seconds_allowed(self.pending, self.capacity, monotonic() - self._started)
        self._send(_Errand(pickle.dumps((self._id, job, seconds)), then))

    def step(self) -> None:
        self._poll()
        if monotonic() - self._counted > HEADCOUNT_SECONDS:
            self.count_workers()
            return
        try:
            future = self._finished.get(timeout=0.2)
        except Empty:
            return
        if (errand := self._running.get(future)) is None:  # Another copy ended first.
            return
        with self._talking():
            result = _unwrapped(future.result())
        self.pending -= 1
        while errand.futures:
            del self._running[copy := errand.futures.pop()]
            if copy is not future:
                copy.release()
        errand.then(pickle.loads(result))

    def count_workers(self) -> None:
        """Notice the workers that have joined, died, been paused or begun to close."""
        with self._talking():  # `scheduler_info` would hide a lost connection.
            scheduler: Any = self._client.scheduler
            workers = self._client.sync(scheduler.identity)["workers"]
        unable = [at for at, worker in workers.items() if worker["status"] != "running"]
        paused = {at for at in unable if workers[at]["status"] == "paused"}
        threads = sum(each["nthreads"] for each in workers.values() if each["status"] == "running")
        if paused:  # Dask cannot free a cache, so by itself the worker would never resume.
            self._tell("drop", list(paused))
        if threads and unable:
            self._resend_from(unable)
        self._explain(is_staffed=threads > 0, paused=paused)
        self.capacity, self._paused, self._counted = max(threads, 1), paused, monotonic()

    def dismiss(self) -> None:
        """Tell the workers that the search has ended."""
        self._tell("forget")

    def _submit(self, function: Callable[..., object], *arguments: object) -> "Future[Any]":
        with self._talking():
            key = f"pegwise-{os.urandom(16).hex()}"
            future: Future[Any] = self._client.submit(function, *arguments, key=key)
        return future

    def _send(self, errand: _Errand) -> None:
        future = self._submit(self._call, "run", self._recipe, errand.parcel)
        errand.futures.append(future)
        self._running[future] = errand
        future.add_done_callback(self._finished.put)

    def _resend_from(self, unable: list[str]) -> None:
        """Send again what these workers hold. Dask leaves it there, though they start nothing."""
        with self._talking():
            processing = self._client.processing()
        held = {key for at in unable for key in processing.get(at, ())}
        if is_all_held := self._recipe.key in held:
            self._recipe = self._submit(bytes, self._packed)
        for future, errand in list(self._running.items()):
            if future is errand.futures[-1] and (is_all_held or future.key in held):
                self._send(errand)

    def _explain(self, *, is_staffed: bool, paused: set[str]) -> None:
        """Say once what holds the search up. A pause that ends with the cache is no news."""
        if paused & self._paused:
            news = (
                f"Dask has paused a worker for memory; going on without it: {MORE_ROOM}"
                if is_staffed
                else f"Dask has paused every worker for memory; waiting for one: {MORE_ROOM}"
            )
        elif not (is_staffed or paused):
            news = NO_WORKERS
        else:
            self._said.discard(NO_WORKERS)
            return
        if news not in self._said:
            self._said.add(news)
            warnings.warn(news, PegwiseWarning, 2)

    def _tell(self, name: str, workers: list[str] | None = None) -> None:
        """Call a function of `remote` on some workers or all, if they can be told quickly."""
        with suppress(Exception):
            self._client.sync(
                self._client.run, self._call, name, self._id, workers=workers, callback_timeout=0.5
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
        from distributed import Client, Security

        security = Security.temporary() if address == "local" else None
    except ImportError:
        raise OptionError(
            '--scheduler needs the extra "cluster": pip install "pegwise[cluster]"'
        ) from None

    class Wary(Client):
        def start(self, **options: Any) -> None:
            """Give up on a port that accepts the connection, and then says nothing."""
            super().start(callback_timeout=CONNECT_SECONDS, **options)  # type: ignore[no-untyped-call]

        def __del__(self) -> None:
            """Do nothing: a client that failed to start would hang here, and print a traceback."""

    with ExitStack() as stack:
        if security is not None:
            address = stack.enter_context(started_locally(processes, security))
        try:
            client = Wary(address, timeout=CONNECT_SECONDS, set_as_default=False, security=security)  # type: ignore[no-untyped-call]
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
def started_locally(processes: int, security: "Security") -> Iterator[str]:
    """Start a cluster that admits only those who have these credentials, and yield its address.

    It has a process and a session of its own, so that Ctrl-C does not reach it, and it can be ended
    at once at any stage. It also ends if this process dies, which closes its input.
    """
    with (
        TemporaryDirectory(prefix="pegwise-", ignore_cleanup_errors=True) as folder,
        Popen(
            [sys.executable, "-P", "-m", f"{__package__}.local_cluster", str(processes), folder],
            bufsize=0,
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            start_new_session=True,
        ) as process,
    ):
        try:
            assert process.stdin is not None
            assert process.stdout is not None
            with suppress(OSError):  # Other users could read the arguments of a process.
                process.stdin.write(pickle.dumps(security))
            if not (address := process.stdout.readline().decode().strip()):
                raise ClusterError("Dask could not start a local cluster; try dask scheduler")
            yield address
        finally:
            process.kill()
