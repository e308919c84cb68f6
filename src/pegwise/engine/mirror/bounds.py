"""The size bound, which docs/proofs.md argues, in its weighted form."""

from collections.abc import Sequence

from ..interface import NEVER


def weighted_bound(weights: Sequence[int], fan: int, left: int, penalty: int) -> int:
    """Bound the total of a tree in which no guess has more than `fan` losing replies.

    The secrets have these weights, heaviest first. See csrc/exact/weighted.h.
    """
    total, start, size, level = 0, 0, 1, 1
    while start < len(weights):
        if level > left and not penalty:
            return NEVER
        total += sum(weights[start : start + size]) * (level if level <= left else left + penalty)
        start, size, level = start + size, size * fan, level + 1
    return total
