"""Dividing the certificate of a finished search into jobs, and joining their pieces.

A piece rests on no other, except that the conclusion of a divided position rests on the pieces that
refute its guesses, which are in the store before it. Pieces share no claims, so they are more work
than one whole, and only a long search divides its certificate.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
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


def certificate(
    search: DividedSearch, state: State, opener: int | None, least: int, first_line: int
) -> Iterator[str]:
    """Find the claims that a state, or an opener in it, needs `least`. Return their text."""
    if opener is None and search.pool.longest_job == inf:
        # One job writes it all, so it can number the lines as the file will.
        job = search.job(jobs.certify, state, Piece("whole", (), least, (), first_line))
        pieces: list[bytes] = []
        run_each(search.pool, [job], pieces.append)
        return map(_unpacked, pieces)
    if opener is None:
        run(search.pool, _certify(search, state, (), least))
    elif search.has_turn(state):
        run(search.pool, _refute_by_parts(search, state, (), opener, least))
    return _joined(search.store.claims(), first_line)


def _certify(
    search: DividedSearch, state: State, path: tuple[int, ...], least: int
) -> Routine[None]:
    """Add claims to the store that end with "this state needs at least `least`"."""
    store, key = search.store, search.key(state)
    whole, done = store.finding(key), Finding(proven=least)
    if whole.proven >= least:
        return

    def job(piece: Piece) -> Job:
        # A piece that is given up is lost, and a certificate in more pieces is larger.
        divisible = piece.kind == "refutation" or len(state.secrets) > 2
        return search.job(jobs.certify, state, piece, divisible=divisible)._replace(resumable=False)

    if not whole.large or search.pool.longest_job == inf:
        if (claims := (yield job(Piece("whole", path, least)))) is not None:
            store.note(key, {WHOLE: done}, claims=claims)
            return
        store.note(key, {WHOLE: Finding(large=True)})

    def as_one_job(batch: list[int]) -> Routine[bool]:
        if (claims := (yield job(Piece("refutation", path, least, batch)))) is not None:
            store.note(key, dict.fromkeys(batch, done), claims=claims)
        return claims is not None

    def by_parts(guess: int) -> Routine[None]:
        store.note(key, {guess: Finding(large=True)})
        yield from _refute_by_parts(search, state, path, guess, least)
        store.note(key, {guess: done})

    def unproven(guess: int) -> bool:
        return findings.get(guess, Finding()).proven < least

    findings = store.findings(key)
    guesses, conclusion = yield search.job(jobs.outline, state, Piece("conclusion", path, least))
    yield in_batches(guesses, findings, unproven, as_one_job, by_parts)
    store.note(key, {WHOLE: done}, claims=conclusion)


def _refute_by_parts(
    search: DividedSearch, state: State, path: tuple[int, ...], guess: int, least: int
) -> Routine[None]:
    """Add claims by which a guess costs at least `least`."""
    parts = yield from search.evaluate(state, guess, lambda: least)
    index = search.engine.rules.guesses.index(guess)
    yield (
        _certify(search, parts.states[feedback], (*path, index, feedback), bound)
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
