"""Good sets of guesses, with no proof: one guess at a time is replaced by the best in its place."""

from collections.abc import Iterator
from random import Random

from ..engine.interface import NEVER, Poll
from .splits import Split, Splitter

PROMISING = 4
"""A fresh start draws its guess from the best of this many equal shares of all the guesses."""


def filled(splitter: Splitter, split: Split, count: int, poll: Poll) -> Split:
    """Add the best guess in turn, until there are so many."""
    while len(split.guesses) < count and (more := splitter.best_addition(split, NEVER, poll)):
        split = more
    return split


def improved(splitter: Splitter, kept: int, split: Split, poll: Poll) -> Split:
    """Return a set in which no one guess, but for the first `kept`, has a better replacement."""
    untried = len(split.guesses) - kept
    while untried and split.parts:
        first, (oldest, *others) = split.guesses[:kept], split.guesses[kept:]
        rest = splitter.of((*first, *others))
        if better := splitter.best_addition(rest, split.cost - splitter.tie, poll):
            split, untried = better, len(others)
        else:
            split, untried = splitter.after(rest, oldest), untried - 1
    return split


def attempts(splitter: Splitter, kept: int, split: Split, poll: Poll) -> Iterator[Split]:
    """Yield the best set so far after each fresh start. One keeps some guesses of the last."""
    rng, count, first = Random(0), len(split.guesses), split.guesses[:kept]
    ordered, _ = splitter.scan(splitter.of(first), splitter.guesses, NEVER, poll)
    promising = [int(g) for g in ordered[: len(ordered) // PROMISING + count] if g not in first]
    best = split
    while True:
        some = rng.sample(split.guesses[kept:], rng.randrange(max(count - kept - 1, 1)))
        start = splitter.of(dict.fromkeys((*first, rng.choice(promising), *some)))
        split = improved(splitter, kept, filled(splitter, start, count, poll), poll)
        best = split if split.cost < best.cost - splitter.tie else best
        yield best
