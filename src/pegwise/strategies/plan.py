"""The choice of a strategy, and what it may spend."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine.interface import RULES
from ..errors import one_of, whole_number
from ..games.base import MAX_GUESSES, Game
from ..resources import memory_budget, require_memory, thread_count

STRATEGIES = ("auto", *RULES, "minimax")


class Progress(NamedTuple):
    """How far a long job has got: `done` of `total` secrets have their place in the tree."""

    done: int
    total: int


class Plan(NamedTuple):
    """Checked options for choosing guesses."""

    strategy: str
    max_guesses: int | None
    threads: int
    memory: int
    progress: Callable[[Progress], None]


def make_plan(
    strategy: str = "auto",
    *,
    max_guesses: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Plan:
    """Check the options that the commands and the API share, and fill in their defaults."""
    one_of("the strategy", strategy, STRATEGIES)
    if max_guesses is not None:
        max_guesses = whole_number("max guesses", max_guesses, 1, MAX_GUESSES)
    return Plan(
        {"minimax": "knuth", "auto": "knuth"}.get(strategy, strategy),
        max_guesses,
        thread_count(threads),
        memory_budget(memory),
        progress or (lambda _: None),
    )


def require_room(game: Game, memory: int) -> None:
    """Refuse a game whose codes, with the engine's working copies and a tree, would not fit."""
    needed = len(game.secrets) * (96 + 16 * game.length) + len(game.guesses) * (16 + game.length)
    require_memory(f"{game}, with its {len(game.secrets):,} secrets,", needed, memory)
