"""The exact totals of many guesses of one position, from one search."""

from array import array
from bisect import insort
from collections.abc import Mapping, Sequence

from ..engine import engine_for
from ..engine.interface import NEVER, State
from ..jobs.scheduler import Routine
from ..jobs.store import Finding
from . import jobs
from .divided import MANY_GUESSES, DividedSearch, Report
from .guesses import in_batches
from .plan import Progress


class Standings:
    """A lower bound for each guess, and the best totals that are known."""

    def __init__(self, bounds: dict[int, int], top: int | None) -> None:
        self._bounds, self._top = bounds, top or len(bounds)
        self._solved: set[int] = set()
        self._best: list[tuple[int, int]] = []

    def limit(self) -> int:
        """Return the total from which on a guess is not among the best. A tie is under it."""
        return self._best[self._top - 1][0] + 1 if len(self._best) >= self._top else NEVER

    def wants(self, guess: int) -> bool:
        """Say whether a guess's total is still to be found."""
        return guess not in self._solved and self._bounds[guess] < self.limit()

    def learn(self, findings: Mapping[int, Finding]) -> None:
        """Take in what is known of some guesses."""
        for guess in findings.keys() & self._bounds.keys() - self._solved:
            self._bounds[guess] = max(self._bounds[guess], findings[guess].least)
            if findings[guess].exact:
                self._solved.add(guess)
                insort(self._best, (findings[guess].least, guess))

    def progress(self) -> Progress:
        """Count the guesses that are done with, and give the best total so far."""
        limit, bounds = self.limit(), self._bounds
        done = sum(bound >= limit or guess in self._solved for guess, bound in bounds.items())
        return Progress(done, len(bounds), None, self._best[0][0] if self._best else None)

    def result(self) -> list[tuple[int, int]]:
        """Return the best totals with their guesses. Those that break the cap come last."""
        hopeless = sorted((NEVER, guess) for guess, bound in self._bounds.items() if bound == NEVER)
        return (self._best + hopeless)[: self._top]


def ranked(
    search: DividedSearch, state: State, among: Sequence[int], top: int | None, report: Report
) -> Routine[list[tuple[int, int]]]:
    """Return the `top` lowest totals with their guesses, among some guesses or else among all."""
    guesses = list(among) or (yield search.job(jobs.distinct, state))
    if not search.has_turn(state):
        return Standings(dict.fromkeys(guesses, NEVER), top).result()
    key, count = search.key(state), len(state.secrets)
    floors = (yield search.job(jobs.options, state, NEVER))[0] if count > 2 else {}
    # A batch would pass over a guess that tells nothing, so such a one goes by its only part.
    largest = engine_for(search.engine.rules).greedy_costs(
        "knuth", array("Q", guesses), state.secrets
    )
    idle = {guess for guess, size in zip(guesses, largest, strict=True) if size == count}
    standings = Standings({g: 0 if g in idle else floors.get(g, 0) for g in guesses}, top)
    findings = search.store.findings(key)
    for guess in guesses if len(guesses) < MANY_GUESSES else idle:
        findings[guess] = findings.get(guess, Finding())._replace(large=True)

    def learn(found: Mapping[int, Finding]) -> None:
        standings.learn(found)
        report(standings.progress())

    def by_parts(guess: int) -> Routine[None]:
        search.store.note(key, {guess: Finding(large=True)})
        found = {guess: (yield from search.evaluate(state, guess, standings.limit)).finding}
        search.store.note(key, found)
        learn(found)

    def as_one_job(batch: list[int]) -> Routine[bool]:
        job = search.job(jobs.among, state, batch, standings.limit(), True, divisible=True)
        found, is_whole = (yield job) or ({}, False)
        search.store.note(key, found)
        learn(found)
        return bool(is_whole)

    learn(findings)
    guesses.sort(key=lambda guess: floors.get(guess, NEVER))
    # The first few are likely the best, and give the others their limit.
    for some in (guesses[: top or 0], guesses[top or 0 :]):
        yield in_batches(some, findings, standings.wants, as_one_job, by_parts)
    return standings.result()
