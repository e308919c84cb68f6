"""Finding secrets that fit without listing the board, as csrc/rules/pegs/ does."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ...games.pegs import PegRules
from ...games.rules import Row
from ..budget import SECOND
from ..interface import CodeArray, Poll

_STEP_WORK = SECOND // 50_000
_BITS = (1 << 64) - 1


def _chooser(board: PegRules, rows: Sequence[Row]) -> Callable[[tuple[int, ...]], Iterator[int]]:
    """Return a function that yields the ways to take a partial secret one step further."""
    shown = [(board.unpack(guess), board.feedbacks[feedback]) for guess, feedback in rows]

    def choices(chosen: tuple[int, ...]) -> Iterator[int]:
        """Yield the next color's number of pegs or, once all have one, the next place's color."""
        stock, placed = chosen[: board.colors], chosen[board.colors :]
        if len(stock) < board.colors:
            return (n for n in range(board.pegs + 1) if stock_fits((*stock, n)))
        colors = (c for c, number in enumerate(stock) if placed.count(c) < number)
        return (c for c in colors if places_fit((*placed, c)))

    def stock_fits(stock: tuple[int, ...]) -> bool:
        unused, each = board.pegs - sum(stock), board.pegs if board.repeats == "any" else 1
        if stock[-1] > each or not 0 <= unused <= each * (board.colors - len(stock)):
            return False
        return all(
            0
            <= feedback.black
            + feedback.white
            - sum(min(n, guess.count(c)) for c, n in enumerate(stock))
            <= min(unused, sum(color >= len(stock) for color in guess))
            for guess, feedback in shown
        )

    def places_fit(placed: tuple[int, ...]) -> bool:
        return all(
            0 <= feedback.black - sum(map(int.__eq__, placed, guess)) <= board.pegs - len(placed)
            for guess, feedback in shown
        )

    return choices


def enumerate_secrets(
    board: PegRules, rows: Sequence[Row], quota: tuple[int, int, int], poll: Poll
) -> tuple[CodeArray, float]:
    """See `Engine.enumerate`. It draws no conclusions ahead, so its order is not that of the C."""
    (work, least, most), choices = quota, _chooser(board, rows)
    found, done = array("Q"), 0.0
    stack: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while stack and len(found) < most and (work > 0 or len(found) < least):
        poll()
        work -= _STEP_WORK
        chosen, share = stack.pop()
        if is_whole := len(chosen) == board.colors + board.pegs:
            found.append(board.pack(chosen[board.colors :]))
        following = [] if is_whole else list(choices(chosen))
        stack += [((*chosen, choice), share / len(following)) for choice in following]
        done += 0 if following else share
    return found, (1 / done if 0 < done < 0.99 else 1.01) if stack else 1


def sample(
    board: PegRules, rows: Sequence[Row], population: int, seed: int, poll: Poll
) -> tuple[CodeArray, float]:
    """See `Engine.sample`. It draws the same secrets as the C."""
    choices = _chooser(board, rows)
    draws = (_mix((2 * n + 1) * 0x9E3779B97F4A7C15 & _BITS) >> 32 for n in count(_mix(seed)))
    partials: list[tuple[int, ...]] = [()]
    scale = 1.0
    for _ in range(board.colors + board.pegs):
        poll()
        children = [(*chosen, choice) for chosen in partials for choice in choices(chosen)]
        wanted = min(len(children), population)
        scale *= len(children) / wanted if children else 1
        partials = []
        for seen, child in enumerate(children):
            missing = wanted - len(partials)
            if missing and next(draws) * (len(children) - seen) >> 32 < missing:
                partials.append(child)
    return array("Q", (board.pack(chosen[board.colors :]) for chosen in partials)), scale


def _mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _BITS
    x = (x ^ x >> 27) * 0x94D049BB133111EB & _BITS
    return x ^ x >> 31
