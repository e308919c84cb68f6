"""Running the checker in C as jobs, on threads or a cluster. checker/checker.h defines a share.

The shares of a proof cover each of its steps once. A share that is split gives each of its steps
that are left to one of its pieces. So the proof is valid once every share is done or split.
"""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from math import inf
from time import monotonic
from typing import IO, TYPE_CHECKING, Any, NamedTuple, cast

from ..jobs.job import LONGEST_JOB, Job, Pool, Worker
from ..jobs.scheduler import Routine, run
from ..jobs.store import WHOLE, Finding, Store
from ..jobs.threads import Threads
from ..search.plan import Plan, Progress
from . import _fast
from .checker import InvalidError, MalformedError

if TYPE_CHECKING:
    from io import BufferedIOBase

CHUNK = 1 << 16
"""The bytes that the checker asks for at a time."""
PAST_ALL = (1 << 57) - 1
CATCHING_UP = 10
"""A job reads the lines before its first step again, and then checks this many times as long."""


class Text(NamedTuple):
    """A proof's file. It is read once, so that all jobs are sure to see the same bytes."""

    chunks: list[bytes]
    """Each is compressed."""
    lines: int
    digest: str
    is_cut_off: bool

    @classmethod
    def of(cls, file: IO[bytes]) -> "Text":
        """Read a file as far as it can be read. The checker names the line at which it breaks."""
        chunks, lines, digest = [], 0, sha256()
        try:
            while chunk := cast("BufferedIOBase", file).read1(CHUNK):
                chunks.append(zlib.compress(chunk, 1))
                lines += chunk.count(b"\n")
                digest.update(chunk)
        except _fast.DAMAGED:
            return cls(chunks, lines, digest.hexdigest(), is_cut_off=True)
        return cls(chunks, lines, digest.hexdigest(), is_cut_off=False)

    def read(self) -> Iterator[bytes]:
        """Yield the bytes."""
        yield from map(zlib.decompress, self.chunks)
        if self.is_cut_off:
            raise EOFError


class Share(NamedTuple):
    """See `ck_share`."""

    offset: int = 0
    stride: int = 1
    first: int = 0


class Notes:
    """What the jobs of one check tell each other. On a cluster each has a copy, from its start."""

    def __init__(self) -> None:
        self.faults: list[tuple[int, str, Exception]] = []
        self.lines: dict[tuple[int, int], int] = {}
        """The line that each share has got to."""
        self.tried = 0


class _PausedError(Exception):
    """Unwinds a job that has run long enough, or has got past a fault that another has found."""


def _check_share(worker: Worker, share: Share, notes: Notes, memory: int, seconds: float) -> object:
    """Return the verdict, or a fault, or else the first step that is still to be checked."""
    started, deadline, counted = monotonic(), inf, 0

    def poll(step: int, guesses: int) -> None:
        nonlocal deadline, counted
        worker.poll()
        line, now = step >> _fast.GUESS_BITS, monotonic()
        notes.tried, counted = notes.tried + guesses - counted, guesses
        if step <= share.first:
            return
        notes.lines[share[:2]] = line
        deadline = min(deadline, now + max(seconds, CATCHING_UP * (now - started)))
        if now > deadline or any(line > fault[0] for fault in notes.faults):
            raise _PausedError(step)

    try:
        return _fast.check(partial(next, worker.shared.read(), b""), poll, memory, *share)
    except (InvalidError, MalformedError) as fault:
        return fault
    except _PausedError as paused:
        return paused.args[0]


class _Check:
    """In the store, a share has `least` for its first step and `proven` for its pieces."""

    def __init__(self, text: Text, plan: Plan, store: Store) -> None:
        self._text, self._plan, self._store = text, plan, store
        self._notes, self._open, self._is_resumed = Notes(), 1, False
        self._verdict: dict[str, Any] | None = None

    def whole(self, pool: Pool) -> Routine[dict[str, Any]]:
        yield from self._share(pool, Share())
        if not (self._verdict or self._notes.faults):  # The checkpoint had it all.
            yield from self._advance(Share(first=PAST_ALL))
        if self._notes.faults:
            # If the last claim is false, the other shares say "the claims end", which sorts last.
            raise min(self._notes.faults, key=lambda fault: fault[:2])[2]
        assert self._verdict
        return {**self._verdict, "resumed": self._is_resumed}

    def report(self) -> None:
        lines, total = self._notes.lines.copy(), self._text.lines
        done = sum(min(line, total) / stride for (_, stride), line in lines.items())
        self._plan.progress(Progress(int(done), total, tried=self._notes.tried))

    def _share(self, pool: Pool, share: Share) -> Routine[None]:
        key, (offset, stride, _), notes = repr(share[:2]).encode(), share, self._notes
        known = self._store.finding(key)
        self._is_resumed |= known.exact or known.least > share.first
        while not known.exact:
            share = share._replace(first=max(share.first, known.least))
            notes.lines[offset, stride] = line = share.first >> _fast.GUESS_BITS
            if (pieces := known.proven or pool.capacity // self._open) > 1:
                self._store.note(key, {WHOLE: Finding(share.first, proven=pieces)})
                self._open, notes.lines[offset, stride] = self._open + pieces - 1, 0
                each = (
                    Share(offset + n * stride, stride * pieces, share.first) for n in range(pieces)
                )
                yield map(partial(self._share, pool), each)
                return
            if any(line > fault[0] for fault in notes.faults):
                return
            if (found := (yield from self._advance(share))) is None:
                return
            self._store.note(key, {WHOLE: found})
            known = found
            self.report()
        self._open, notes.lines[offset, stride] = self._open - 1, self._text.lines

    def _advance(self, share: Share) -> Routine[Finding | None]:
        """Run one job, and return how far its share has got, unless it found a fault."""
        plan = self._plan
        memory = plan.memory // (1 if plan.scheduler not in (None, "local") else plan.threads)
        seconds = LONGEST_JOB if plan.is_long else inf
        result = yield Job(_check_share, (share, self._notes, memory, seconds))
        if isinstance(result, Exception):
            line, _, reason = str(result).removeprefix("line ").partition(":")
            self._notes.faults.append((int(line), reason, result))
            return None
        if isinstance(result, int):
            return Finding(result)
        self._verdict = result
        return Finding(exact=True)


def check(text: Text, plan: Plan) -> dict[str, Any]:
    """Do what `checker.check` does. Raise MemoryError if a thread has too little memory."""
    with ExitStack() as stack:
        store = Store()
        if plan.checkpoint is not None:
            from ..jobs.checkpoint import opened

            identity = {"proof": text.digest}
            store = stack.enter_context(opened(plan.checkpoint, identity, weighted=True))
        job = _Check(text, plan, store)
        if plan.scheduler is None:
            pool: Pool = stack.enter_context(Threads(plan.threads, shared=text, pulse=job.report))
        else:
            from ..jobs.cluster import connected

            sent = partial(Text, *text)
            pool = stack.enter_context(connected(plan.scheduler, sent, plan.threads, plan.poll))
        return run(pool, job.whole(pool))
