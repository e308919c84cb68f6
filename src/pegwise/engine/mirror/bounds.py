"""The size bound, which docs/proofs.md argues."""

from ..interface import NEVER


def size_bound(secrets: int, fan: int, left: int) -> int:
    """Bound the total of a tree in which no guess has more than `fan` losing replies."""
    total, level = 0, 1
    while secrets > 0:
        if left <= 0:
            return NEVER
        total += secrets
        secrets, level, left = secrets - level, level * fan, left - 1
    return total
