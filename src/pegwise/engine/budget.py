"""A limit on the engine's work. Work is counted and never timed, so answers are repeatable."""

from collections.abc import Callable

SECOND = 16 * 10**9
"""The work of about a second on one core with AVX2. See `pw_spend`."""


class OverBudgetError(Exception):
    """Unwinds work that has used up its budget."""


class Budget:
    """A poll that also counts the work, and limits the scratch memory, of the calls that get it."""

    def __init__(self, work: float, memory: int, poll: Callable[[], None]) -> None:
        self.work, self.memory, self._poll = work, memory, poll
        self.spent = 0

    @property
    def left(self) -> float:
        """The work that may still be done."""
        return self.work - self.spent

    def part(self, work: float) -> "Budget":
        """Return a smaller budget, whose work counts against this one too."""
        return Budget(min(work, self.left), self.memory, self)

    def charge(self, work: int) -> None:
        """Count work. The next poll stops the caller if that was too much."""
        self.spent += work
        if isinstance(self._poll, Budget):
            self._poll.charge(work)

    def __call__(self) -> None:
        self._poll()
        if self.spent > self.work:
            raise OverBudgetError


class Allowance(Budget):
    """The work of many questions. It stops none of them, but once it is spent each gets little."""

    def __call__(self) -> None:
        self._poll()


def spend(poll: Callable[[], None], work: int) -> None:
    """Poll, and count work that was done outside the C if the poll is a budget."""
    if isinstance(poll, Budget):
        poll.charge(work)
    poll()
