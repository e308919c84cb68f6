"""The size bound, which docs/proofs.md argues, and its weighted form."""

from collections.abc import Sequence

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


def weighted_bound(weights: Sequence[int], fan: int, left: int, penalty: int) -> int:
    """Do the same for secrets with these weights, heaviest first. See csrc/exact/weighted.h."""
    total, start, size, level = 0, 0, 1, 1
    while start < len(weights):
        if level > left and not penalty:
            return NEVER
        total += sum(weights[start : start + size]) * (level if level <= left else left + penalty)
        start, size, level = start + size, size * fan, level + 1
    return total
