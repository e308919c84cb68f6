"""The guesses that a lookahead tries in a position, as csrc/exact/candidates.c chooses them.

A lookahead's total depends on this choice, so this follows the C to the letter: a shortlist by a
cheap bound, without symmetric copies, and of that list the guesses with the lowest estimate.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import log2

from ...games.pegs import PegRules
from ...games.rules import MAX_GUESSES, Rules
from ..interface import NEVER, Engine, SearchSettings, State
from .bounds import size_bound, weighted_bound
from .symmetry import lowest_among_images

SHORTLIST, LEAST_SHORTLIST = 8, 64
BYTE_MAX = 255
MOST_LOSS = 254
FEW_FEEDBACKS = 90

Parts = Sequence[Sequence[int]]
"""The parts of a guess besides the win, each as the weights of its secrets, heaviest first."""
Sizes = Mapping[int, Sequence[int]]


def promising(
    engine: Engine, state: State, weighed: Mapping[int, Parts], settings: SearchSettings
) -> list[int]:
    """Return those of the legal guesses to try, the most promising first."""
    rules, count, width = engine.rules, len(state.secrets), settings.width or 0
    left = count + MAX_GUESSES if settings.cap is None else settings.cap - state.played
    sizes = {guess: list(map(len, parts)) for guess, parts in weighed.items()}
    if engine.weights or settings.penalty:
        ranks, estimates = _weighted(rules, count, weighed, left, settings.penalty)
    else:
        ranks = (_small_losses if count <= BYTE_MAX else _large_losses)(rules, count, sizes, left)
        estimates = {guess: sum(map(_estimate, sizes[guess])) for guess in ranks}
    order: Iterable[int] = sorted(ranks, key=lambda guess: (ranks[guess], guess))
    order = filter(lowest_among_images(engine, state), order)
    shortlist = islice(order, max(SHORTLIST * width, LEAST_SHORTLIST))
    return sorted(shortlist, key=lambda guess: (estimates[guess], guess))[:width]


def _weighted(
    rules: Rules, count: int, weighed: Mapping[int, Parts], left: int, penalty: int
) -> tuple[dict[int, int], dict[int, int]]:
    """Return the bounds of `pw_scan_weighted`, and the estimates of `estimate_weighted`."""

    def bound(parts: Parts, fan: int) -> int:
        return sum(weighted_bound(part, fan, left - 1, penalty) for part in parts)

    def crowding(part: Sequence[int]) -> int:
        size = sum(part) ** 2 / sum(weight * weight for weight in part)
        return int(0.45 * sum(part) * log2((size + 10) / 12)) if size > 2 else 0

    is_small = count <= min(BYTE_MAX, 3 * (1 + rules.win))
    # The quick scan counts the win as a part, and knows no fan.
    fans = (len(p) + (is_small and sum(map(len, p)) < count) for p in weighed.values())
    fan = min(rules.win, max(fans))
    bounds = {g: bound(parts, count if is_small else rules.win) for g, parts in weighed.items()}
    estimates = {
        guess: NEVER if len(parts[0]) == count else bound(parts, fan) + sum(map(crowding, parts))
        for guess, parts in weighed.items()
    }
    return {guess: least for guess, least in bounds.items() if least < NEVER}, estimates


def _estimate(size: int) -> int:
    """Return a part's likely total, in 1/1024 of a guess."""
    crowding = 0.45 * size * log2((size + 10) / 12) if size > 2 else 0
    return int(1024 * (2 * size - 1 + crowding))


def _room(levels: int, fan: int) -> int:
    """Return how many secrets that many guesses can find, up to BYTE_MAX."""
    room = 0
    for _ in range(levels):
        room = min(1 + room * fan, BYTE_MAX)
    return room


def _small_losses(rules: Rules, count: int, sizes: Sizes, left: int) -> dict[int, int]:
    """Return the losses that `pw_losses` defines, without those of hopeless guesses."""
    two, three, room = (_room(levels, rules.win) for levels in (2, 3, left - 1))
    few = isinstance(rules, PegRules) or (rules.is_tabulated and rules.win < FEW_FEEDBACKS)
    sized, ceiling = few and count > 4 * two, min(count, len(rules.feedbacks))
    losses = {}
    for guess, parts in sizes.items():
        wins = count - sum(parts)
        loss = 1 + ceiling - len(parts) - wins
        if sized:
            loss += sum(max(size - two, 0) + max(size - three, 0) for size in parts)
        if not (sized and max(parts) > room) and not (wins and left == 2 and max(parts) > 1):
            losses[guess] = min(loss, MOST_LOSS) - wins
    return losses


def _large_losses(rules: Rules, count: int, sizes: Sizes, left: int) -> dict[int, int]:
    """Return how far each guess's size bound is above the least."""
    bounds = {
        guess: sum(size_bound(size, rules.win, left - 1) for size in parts)
        for guess, parts in sizes.items()
    }
    floor = min(bounds.values())
    return {g: min(bound - floor, MOST_LOSS) for g, bound in bounds.items() if bound < NEVER}
