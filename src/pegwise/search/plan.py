"""What a strategy must keep to, and what it may spend."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..arguments import as_text, one_of, whole_number
from ..engine.interface import Poll, keep_going
from ..errors import OptionError, quoted
from ..games.rules import MAX_GUESSES
from ..resources import checked_memory, checked_threads, memory_budget, thread_count

if TYPE_CHECKING:
    from ..files import Path

Openers = tuple[int, ...]
"""Guesses that are played first, in this order, until one of them wins."""

OBJECTIVES = ("total", "worst")
DEFAULT_WIDTH = 8
MAX_WIDTH = 1 << 20


class Progress(NamedTuple):
    """How far a long job has got: `done` of `total` steps, and a search's bounds on the total."""

    done: int
    total: int
    lower: int | None = None
    """No strategy has a lower total. A lookahead has no such bound."""
    upper: int | None = None
    """The total of the best strategy so far."""
    tried: int = 0
    """The guesses tried so far in all positions, or 0 if not known."""
    share: float | None = None
    """Of a search, whose steps are very unequal: roughly how much of its work is done, up to 1."""


class Plan(NamedTuple):
    """Checked options for choosing guesses."""

    max_guesses: int | None
    width: int | None
    asked_threads: int | None
    asked_memory: int | None
    progress: Callable[[Progress], None]
    poll: Poll = keep_going
    checkpoint: "Path | None" = None
    scheduler: str | None = None
    objective: str = "total"
    """One of OBJECTIVES, or `rank` for the totals of many guesses."""
    seed: int | None = None

    @property
    def threads(self) -> int:
        """The threads that it may use."""
        return thread_count(self.asked_threads)

    @property
    def memory(self) -> int:
        """The bytes that it may use."""
        return memory_budget(self.asked_memory)

    def fitting(self, threads: int) -> "Plan":
        """Return the plan with no more than so many threads, but at least one."""
        return self._replace(asked_threads=max(1, min(self.threads, threads)))

    @property
    def is_long(self) -> bool:
        """Whether the user has prepared for a search of hours or more."""
        return self.checkpoint is not None or self.scheduler is not None


def make_plan(
    *,
    max_guesses: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: "Path | None" = None,
    scheduler: str | None = None,
    objective: str = "total",
    seed: int | None = None,
) -> Plan:
    """Check the options that the commands and the API share."""
    if max_guesses is not None:
        max_guesses = whole_number("max guesses", max_guesses, 1, MAX_GUESSES)
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function, not {quoted(progress)}")
    return Plan(
        max_guesses,
        None if width is None else whole_number("the width", width, 1, MAX_WIDTH),
        checked_threads(threads),
        checked_memory(memory),
        ignore if progress is None else progress,
        checkpoint=checkpoint,
        scheduler=None if scheduler is None else as_text(scheduler),
        objective=one_of("the objective", objective, OBJECTIVES),
        seed=None if seed is None else whole_number("the seed", seed, -(1 << 64), 1 << 64),
    )


def ignore(_: Progress) -> None:
    """Take no notice of progress."""
