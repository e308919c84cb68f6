"""The guesses that a lookahead tries in a position, as csrc/exact/candidates.c chooses them.

A lookahead's total depends on this choice, so this follows the C to the letter: a shortlist by a
cheap bound, without symmetric copies, and of that list the guesses with the lowest estimate.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import log2

from ...games.pegs import PegRules
from ...games.rules import MAX_GUESSES, Rules
from ..interface import NEVER, SearchSettings, State
from .bounds import size_bound
from .symmetry import Group

SHORTLIST, LEAST_SHORTLIST = 8, 64
BYTE_MAX = 255
MOST_LOSS = 254
FEW_FEEDBACKS = 90

Sizes = Mapping[int, Sequence[int]]
"""For each legal guess, the sizes of its parts besides the win."""


def promising(rules: Rules, state: State, sizes: Sizes, settings: SearchSettings) -> list[int]:
    """Return the guesses to try, the most promising first."""
    width = settings.width or 0
    left = len(state.secrets) + MAX_GUESSES if settings.cap is None else settings.cap - state.played
    losses = (_small_losses if len(state.secrets) <= BYTE_MAX else _large_losses)(
        rules, len(state.secrets), sizes, left
    )
    order: Iterable[int] = sorted(losses, key=lambda guess: (losses[guess], guess))
    if isinstance(rules, PegRules) and (rules.mode == "normal" or len(sizes) == len(state.secrets)):
        order = filter(Group(rules, state.secrets).is_lowest, order)
    shortlist = islice(order, max(SHORTLIST * width, LEAST_SHORTLIST))
    return sorted(shortlist, key=lambda guess: (sum(map(_estimate, sizes[guess])), guess))[:width]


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
