"""The jobs of a search. Each holds all that it needs, so it can run on any thread or machine."""

import zlib
from array import array
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING

from ..engine import engine_for
from ..engine.interface import Nodes, Piece, Poll, Search, SearchSettings, State
from ..games.rules import Rules
from ..jobs.job import OverdueError, Worker
from ..jobs.store import Finding

if TYPE_CHECKING:
    from ..games.weights import Weights


class Searches:
    """The searches of one process, each with its cache. Its threads may share them."""

    def __init__(self, rules: Rules, weights: "Weights | None" = None) -> None:
        # A proof of the least worst case needs two searches at a time.
        self._engine, self._latest = engine_for(rules, weights), dict[SearchSettings, Search]()
        self._tried_before = 0
        self._lock = Lock()

    def __getitem__(self, settings: SearchSettings) -> Search:
        with self._lock:
            if settings not in self._latest and len(self._latest) == 2:
                self._tried_before += self._latest.pop(next(iter(self._latest))).tried()
            search = self._latest.pop(settings, None) or self._engine.new_search(settings)
            self._latest[settings] = search
            return search

    def close(self) -> None:
        """Free the caches now. A pool refers to itself, so it lasts until the collector runs."""
        self._latest.clear()

    def tried(self) -> int:
        """See `Search.tried`."""
        with self._lock:
            return self._tried_before + sum(search.tried() for search in self._latest.values())


def on_search(
    worker: Worker, function: Callable[..., object], settings: SearchSettings, *arguments: object
) -> object:
    """Call one of the functions below, with the worker's search for these settings."""
    return function(worker.shared[settings], worker.poll, *arguments)


def solve(search: Search, poll: Poll, state: State, limit: int) -> tuple[int, Nodes | None]:
    """Return a state's total, with a tree if it is under the limit. The tree is cheap only now."""
    total = search.solve(state, limit, poll)
    return total, search.best_tree(state, poll) if total < limit else None


def has_tree(search: Search, poll: Poll, state: State) -> bool:
    """See `Search.has_tree`."""
    return search.has_tree(state, poll)


def scan(search: Search, poll: Poll, states: list[State]) -> list[int]:
    """Return a cheap bound for each state."""
    return [search.solve(state, 0, poll) for state in states]


def options(search: Search, poll: Poll, state: State, limit: int) -> tuple[dict[int, int], int]:
    """See `Search.options`."""
    return search.options(state, limit, poll)


def distinct(search: Search, poll: Poll, state: State) -> list[int]:
    """See `Search.distinct`."""
    return search.distinct(state, poll)


def among(
    search: Search, poll: Poll, state: State, guesses: list[int], limit: int, each: bool = False
) -> tuple[dict[int, Finding], bool]:
    """Try some guesses, and say whether there was time for all. See `Search.among`."""
    findings = {}
    try:
        for guess, total in search.among(state, array("Q", guesses), limit, poll, each):
            findings[guess] = Finding(total, exact=total < limit)
            limit = limit if each else min(limit, total)
    except OverdueError:
        return findings, False
    return findings, True


def certify(search: Search, poll: Poll, state: State, piece: Piece) -> bytes:
    """Return the claims of a piece, compressed."""
    packer, packed = zlib.compressobj(1), bytearray()
    search.certify(state, piece, lambda lines: packed.extend(packer.compress(lines)), poll)
    return bytes(packed + packer.flush())


def outline(search: Search, poll: Poll, state: State, conclusion: Piece) -> tuple[list[int], bytes]:
    """Return the guesses to refute, and the claim that then follows, which lists what they omit."""
    guesses, _ = search.options(state, conclusion.least, poll)
    return list(guesses), certify(search, poll, state, conclusion)
