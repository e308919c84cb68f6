"""Dividing a branch and bound search into jobs.

This repeats in Python what the engine does in one call, for positions that are too much for one
job: a position tries its guesses, and a guess solves its parts. Each result is exact, or else a
lower bound that is not under its limit. Limits fall as other jobs end, so a new job starts from the
best bound so far, and work that has lost its use stops.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import sqrt
from typing import Any, TypeAlias

from ..engine.interface import (
    NEVER,
    Engine,
    Nodes,
    SearchSettings,
    State,
    branches,
    heaviest,
    little_endian,
    require_turn,
    weight_of,
)
from ..jobs.job import Job, Pool
from ..jobs.scheduler import Routine, Speculative
from ..jobs.store import WHOLE, Finding, Key, Store
from ..positions.situation import Situation
from . import jobs
from .guesses import GuessBounds, Limit, efforts_of, in_batches
from .plan import Openers, Progress, ignore
from .portion import Portion

Report: TypeAlias = Callable[[Progress], None]

ROOT_PAIRS = 1 << 21
"""Secrets times guesses. A root that is larger is divided without trying it as one job."""
MANY_GUESSES = 48
"""From this many on, the root's guesses run in batches. Fewer are each divided into their parts."""


class Parts:
    """The parts of one guess, and what is known of each, by feedback."""

    def __init__(self, engine: Engine, state: State, guess: int) -> None:
        self._weight = weight_of(engine, state.secrets)
        self.states = branches(engine, state, guess)
        # All of a part's secrets but the heaviest need two guesses at least.
        self.bounds = {
            feedback: 2 * weight_of(engine, part.secrets)
            - weight_of(engine, [heaviest(engine, part.secrets)])
            for feedback, part in self.states.items()
        }
        self.unsolved = set(self.states)

    def learn(self, feedback: int, finding: Finding) -> None:
        """Take in what is known of a part."""
        self.bounds[feedback] = max(self.bounds[feedback], finding.least)
        if finding.exact:
            self.unsolved.discard(feedback)

    def size(self, feedback: int) -> int:
        """Return the number of secrets in a part."""
        return len(self.states[feedback].secrets)

    @property
    def total(self) -> int:
        """A lower bound for the guess, which is its total once all parts are solved."""
        return min(NEVER, self._weight + sum(self.bounds.values()))

    @property
    def finding(self) -> Finding:
        """What is known of the guess."""
        return Finding(self.total, exact=not self.unsolved and self.total < NEVER)

    def efforts(self, feedbacks: Iterable[int]) -> dict[int, float]:
        """Guess at the work of each of some parts. On 5x8 it grows about this fast."""
        return {feedback: self.size(feedback) ** 4 for feedback in feedbacks}

    def progress(self) -> Progress:
        """Count the parts that are solved, and give the bound."""
        return Progress(len(self.states) - len(self.unsolved), len(self.states), self.total)

    def limit_for(self, feedback: int, limit: Limit, most: int) -> int:
        """Return the total from which on a part is of no more use to the guess."""
        ceiling = limit()
        if (gap := ceiling - self.total) <= 0:
            return 0
        return most if ceiling == NEVER else min(most, self.bounds[feedback] + gap)


class DividedSearch:
    """The routines of one search. What they find goes into the store."""

    def __init__(
        self, engine: Engine, settings: SearchSettings, pool: Pool, store: Store, work: Portion
    ) -> None:
        self.engine, self.pool, self.store = engine, pool, store
        self._settings, self.work = settings, work

    def key(self, state: State) -> Key:
        """Return a state's key in the store."""
        return key_of(state, self._settings.cap)

    def job(self, function: Callable[..., Any], *arguments: object, divisible: bool = False) -> Job:
        """Return a job that calls a function of `jobs` on this search."""
        return Job(jobs.on_search, (function, self._settings, *arguments), divisible)

    def has_turn(self, state: State) -> bool:
        """Say whether the cap allows another guess."""
        return state.played < (self._settings.cap or NEVER)

    def solve_root(
        self, state: State, openers: Openers, report: Report, work: Portion | None = None
    ) -> Routine[int]:
        """Return the total of the best play from the start of the search, or NEVER."""
        if not self.has_turn(state):
            return NEVER
        work = work or self.work
        if openers[1:]:
            return (yield from self._follow(state, openers, report, work))
        if openers:
            return (yield from self.evaluate(state, openers[0], _no_limit, report, work)).total
        if _size(state) > 2 and _size(state) * state.guess_count(self.engine.rules) > ROOT_PAIRS:
            self.store.note(self.key(state), {WHOLE: Finding(large=True)})
        return (yield from self._solve(state, _no_limit, work, report)).least

    def best_guess(self, state: State) -> int:
        """Return a best guess of a state that is solved, and has a tree within the cap."""
        if subtree := self.store.subtree(self.key(state)):
            return subtree.guesses[0]
        findings = self.store.findings(self.key(state))
        reached = [guess for guess, finding in findings.items() if finding.exact and guess != WHOLE]
        return min(reached, key=lambda guess: (findings[guess].least, guess))

    def decide(self, situation: Situation) -> Routine[int | Nodes]:
        """Return a best subtree if one job found it, else a best guess. There must be a tree."""
        yield from self._solve(state := situation.state, _no_limit, Portion())
        return self.store.subtree(self.key(state)) or self.best_guess(state)

    def evaluate(
        self,
        state: State,
        guess: int,
        limit: Limit,
        report: Report | None = None,
        work: Portion | None = None,
    ) -> Routine[Parts]:
        """Solve the parts of one guess, in the stages of `pw_evaluate`."""
        require_turn(state)
        parts = Parts(self.engine, state, guess)
        for feedback, part in parts.states.items():
            parts.learn(feedback, self.store.finding(self.key(part)))
        portions = (work or Portion()).cut(parts.efforts(parts.unsolved))
        promised = 0  # What the parts under way were asked to add.

        def show() -> None:
            if report:
                report(parts.progress())

        def solve(feedback: int, share: int) -> Routine[None]:
            nonlocal promised
            most = min(NEVER, parts.bounds[feedback] + share)
            promised += share
            own_limit = partial(parts.limit_for, feedback, limit, most)
            own = portions[feedback].cut({"now": 4, "if that is too little": share < NEVER})["now"]
            parts.learn(feedback, (yield from self._solve(parts.states[feedback], own_limit, own)))
            own.finish()
            promised -= share
            show()

        def try_cap(feedback: int) -> Routine[None]:
            part = parts.states[feedback]
            is_new = _size(part) > 2 and not self.store.finding(self.key(part)).large
            if is_new and (yield self.job(jobs.has_tree, part, divisible=True)) is False:
                self.store.note(self.key(part), {WHOLE: Finding(NEVER)})
                parts.learn(feedback, Finding(NEVER))

        def by_shares() -> Iterator[Routine[None]]:
            queue = deque(sorted(parts.unsolved, key=parts.size))
            while queue and (gap := limit() - parts.total) > 0:
                roots = [sqrt(parts.size(feedback)) for feedback in queue]
                weight = roots[0] / sum(roots)
                yield solve(queue.popleft(), max(1, round((gap - promised) * weight)))

        if parts.unsolved and parts.total < limit():
            unsolved = list(parts.unsolved)
            bounds = yield self.job(jobs.scan, [parts.states[feedback] for feedback in unsolved])
            for feedback, bound in zip(unsolved, bounds, strict=True):
                parts.learn(feedback, Finding(bound))
        show()
        if limit() == NEVER and self._settings.cap and self.engine.rules.has_clusters:
            # A small part may have no tree, and then the work on the large ones would be wasted.
            order = sorted(parts.unsolved, key=parts.size)
            yield (try_cap(feedback) for feedback in order if parts.total < NEVER)
        if limit() < NEVER:
            yield Speculative(by_shares())
        order = sorted(parts.unsolved, key=parts.size, reverse=limit() == NEVER)
        rest = (solve(feedback, NEVER) for feedback in order if parts.total < limit())
        yield rest if limit() == NEVER and self._settings.cap is None else Speculative(rest)
        return parts

    def _follow(
        self, state: State, openers: Openers, report: Report, work: Portion
    ) -> Routine[int]:
        """Return the total of several openers, and of the best play after them."""
        parts = Parts(self.engine, state, openers[0])
        portions = work.cut(parts.efforts(parts.unsolved))

        def follow(feedback: int) -> Routine[None]:
            part, own = parts.states[feedback], portions[feedback]
            total = yield from self.solve_root(part, openers[1:], ignore, own)
            parts.learn(feedback, Finding(total, exact=True))
            report(parts.progress())

        order = sorted(parts.states, key=parts.size, reverse=True)
        yield (follow(feedback) for feedback in order if parts.total < NEVER)
        return parts.total

    def _solve(
        self, state: State, limit: Limit, work: Portion, report: Report | None = None
    ) -> Routine[Finding]:
        """Solve a position. Only the root has a `report`."""
        key = self.key(state)
        finding = self.store.finding(key)
        if finding.exact or finding.least >= limit():
            return finding
        if not finding.large:
            found = yield self.job(jobs.solve, state, limit(), divisible=_size(state) > 2)
            if found is not None:
                finding = Finding(found[0], exact=found[1] is not None)
                self.store.note(key, {WHOLE: finding}, subtree=found[1])
                return finding
            self.store.note(key, {WHOLE: Finding(large=True)})
        finding = yield from self._try_guesses(state, limit, work, report)
        self.store.note(key, {WHOLE: finding})
        return finding

    def _try_guesses(
        self, state: State, limit: Limit, work: Portion, report: Report | None
    ) -> Routine[Finding]:
        if not (asked := limit()):
            return Finding()
        key, options = self.key(state), (yield self.job(jobs.options, state, asked))
        guesses, findings = list(options[0]), self.store.findings(key)
        if report and len(guesses) < MANY_GUESSES:
            findings |= {
                guess: findings.get(guess, Finding())._replace(large=True) for guess in guesses
            }
        bounds = GuessBounds(options, findings, limit, any_tree=self._settings.any_tree)
        portions = work.cut(efforts_of(guesses))

        def learn(found: dict[int, Finding]) -> None:
            bounds.learn(found)
            for guess in found.keys() & portions.keys():
                if not bounds.wants(guess):
                    portions[guess].finish()
            if report:
                report(bounds.progress())

        def by_parts(guess: int) -> Routine[None]:
            self.store.note(key, {guess: Finding(large=True)})
            parts = yield from self.evaluate(
                state,
                guess,
                bounds.limit,
                lambda step: learn({guess: Finding(step.lower or 0)}),
                portions[guess],
            )
            found = {guess: parts.finding}
            self.store.note(key, found)
            learn(found)

        def as_one_job(batch: list[int]) -> Routine[bool]:
            job = self.job(jobs.among, state, batch, bounds.limit(), divisible=True)
            found, is_whole = (yield job) or ({}, False)
            self.store.note(key, found)
            # Those that a whole batch leaves out are not needed.
            learn(dict.fromkeys(batch if is_whole else (), Finding(NEVER)) | found)
            return bool(is_whole)

        learn(dict.fromkeys(guesses, Finding()))  # A checkpoint may have settled some.
        # The first guess is likely the best, and gives the others their limit.
        if guesses and bounds.wants(guesses[0]):
            yield from by_parts(guesses[0])
        yield in_batches(guesses, findings, bounds.wants, as_one_job, by_parts)
        return bounds.result()


def key_of(state: State, cap: int | None) -> Key:
    """Return the key of a position: its secrets, its legal guesses, the rows played and the cap."""
    head = f"{len(state.secrets)} {state.played} {cap or 0}\n".encode()
    return head + b"".join(
        little_endian(codes) for codes in (state.secrets, state.guesses) if codes
    )


def _no_limit() -> int:
    return NEVER


def _size(state: State) -> int:
    return len(state.secrets)
