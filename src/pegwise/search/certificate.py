"""Dividing the certificate of a finished search into jobs, and joining their pieces.

A piece rests on no other, except that the conclusion of a divided position rests on the pieces that
refute its guesses, which are in the store before it. Pieces share no claims, so they are more work
than one whole, and a certificate is divided only for several threads, a checkpoint or a cluster.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf

from ..engine.interface import NEVER, Piece, State
from ..errors import UnreadableError
from ..jobs.job import Job
from ..jobs.scheduler import Routine, run, run_each
from ..jobs.store import WHOLE, Finding
from . import jobs
from .divided import DividedSearch, Parts
from .guesses import in_batches

_as_json = json.JSONEncoder(separators=(",", ":")).encode


class Certifier:
    """The routines that write one certificate. See `Piece` for what is `terse`."""

    def __init__(self, search: DividedSearch, terse: bool) -> None:
        self._search, self._piece = search, partial(Piece, terse=terse)
        # One that is not terse is so small that more threads would not pay.
        self._divides = search.pool.longest_job < inf or (terse and search.pool.capacity > 1)

    def claims(
        self, state: State, opener: int | None, least: int, first_line: int
    ) -> Iterator[str]:
        """Find the claims that a state, or an opener in it, needs `least`. Return their text."""
        search = self._search
        if opener is None and not self._divides:
            # One job writes it all, so it can number the lines as the file will.
            job = search.job(jobs.certify, state, self._piece("whole", (), least, (), first_line))
            pieces: list[bytes] = []
            run_each(search.pool, [job], pieces.append)
            return map(_unpacked, pieces)
        if opener is None:
            run(search.pool, self._certify(state, (), least))
        elif search.has_turn(state):
            run(search.pool, self._refute_by_parts(state, (), opener, least))
        return _joined(search.store.claims(), first_line)

    def _certify(self, state: State, path: tuple[int, ...], least: int) -> Routine[None]:
        """Add claims to the store that end with "this state needs at least `least`"."""
        search = self._search
        store, key = search.store, search.key(state)
        whole, done = store.finding(key), Finding(proven=least)
        if whole.proven >= least:
            return

        def job(kind: str, guesses: Sequence[int] = ()) -> Job:
            # A piece that is given up is lost, and a certificate in more pieces is larger.
            piece, divisible = self._piece(kind, path, least, guesses), len(state.secrets) > 2
            made = search.job(jobs.certify, state, piece, divisible=divisible or bool(guesses))
            return made._replace(resumable=False)

        if not whole.large or not self._divides:
            if (claims := (yield job("whole"))) is not None:
                store.note(key, {WHOLE: done}, claims=claims)
                return
            store.note(key, {WHOLE: Finding(large=True)})

        def as_one_job(batch: list[int]) -> Routine[bool]:
            if (claims := (yield job("refutation", batch))) is not None:
                store.note(key, dict.fromkeys(batch, done), claims=claims)
            return claims is not None

        def by_parts(guess: int) -> Routine[None]:
            store.note(key, {guess: Finding(large=True)})
            yield from self._refute_by_parts(state, path, guess, least)
            store.note(key, {guess: done})

        def unproven(guess: int) -> bool:
            return findings.get(guess, Finding()).proven < least

        findings, last = store.findings(key), self._piece("conclusion", path, least)
        guesses, conclusion = yield search.job(jobs.outline, state, last)
        yield in_batches(guesses, findings, unproven, as_one_job, by_parts)
        store.note(key, {WHOLE: done}, claims=conclusion)

    def _refute_by_parts(
        self, state: State, path: tuple[int, ...], guess: int, least: int
    ) -> Routine[None]:
        """Add claims by which a guess costs at least `least`."""
        parts = yield from self._search.evaluate(state, guess, lambda: least)
        index = self._search.engine.rules.guesses.index(guess)
        yield (
            self._certify(parts.states[feedback], (*path, index, feedback), bound)
            for feedback, bound in _needed(parts, least).items()
            if bound > 2 * parts.size(feedback) - 1
        )


def _needed(parts: Parts, least: int) -> dict[int, int]:
    """Return bounds for the parts, largest first, that are no stronger than the guess needs."""
    order = sorted(parts.states, key=parts.size, reverse=True)
    if hopeless := [feedback for feedback in order if parts.bounds[feedback] == NEVER]:
        return {hopeless[-1]: NEVER}
    needed, spare = {}, parts.total - least
    for feedback in order:
        needed[feedback] = max(parts.bounds[feedback] - spare, 2 * parts.size(feedback) - 1)
        spare -= parts.bounds[feedback] - needed[feedback]
    return needed


def _unpacked(piece: bytes) -> str:
    try:
        return zlib.decompress(piece).decode("ascii")
    except zlib.error:
        raise UnreadableError("the checkpoint's claims are damaged; name a new file") from None


def _joined(pieces: Iterable[bytes], first_line: int) -> Iterator[str]:
    """Yield the text of compressed pieces, with their lines numbered as in the whole file."""
    for piece in pieces:
        lines = _unpacked(piece).splitlines(keepends=True)
        for number, line in enumerate(lines):
            if '"image"' in line:  # Only such a claim refers to another line.
                claim = json.loads(line)
                lines[number] = _as_json(claim | {"image": first_line + claim["image"]}) + "\n"
        yield "".join(lines)
        first_line += len(lines)
