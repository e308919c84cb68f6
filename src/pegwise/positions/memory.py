"""The memory that listing a game's codes takes, and which games are too big for that."""

from ..games.rules import Rules
from ..resources import ALL_MEMORY, LEAST_MEMORY, memory_budget, require_memory

MAX_LISTED = 1 << 20
PYTHON_BYTES = 20 << 20


def is_huge(rules: Rules) -> bool:
    """Say whether a game has too many codes to list in every position, so that it is sampled."""
    return rules.can_sample and rules.guesses.size > MAX_LISTED


def require_room(rules: Rules, asked: int | None = ALL_MEMORY) -> None:
    """Refuse a game whose codes, with the engine's working copies and a tree, would not fit."""
    if (needed := _room_for(rules)) > LEAST_MEMORY:
        job = f"{rules}, with its {rules.secrets.size:,} secrets,"
        require_memory(job, needed, memory_budget(asked))


def spare_memory(rules: Rules, memory: int) -> int:
    """Return what is left for a strategy's threads, after Python and the game. It may be 0."""
    if is_huge(rules) and _room_for(rules) > memory:  # Then it is never listed.
        return max(0, memory - PYTHON_BYTES)
    require_room(rules, memory)
    return max(0, memory - PYTHON_BYTES - _room_for(rules))


def _room_for(rules: Rules) -> int:
    listed = rules.secrets.size * (96 + 16 * rules.length) + rules.guesses.size * (
        16 + rules.length
    )
    return listed + rules.table_bytes
