"""The sampler of csrc/rules/pegs/sample.h in plain Python. It draws the same secrets."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import count

from ...games.pegs import PegRules
from ...games.rules import Row
from ..interface import CodeArray, Poll

_BITS = (1 << 64) - 1


def sample(
    board: PegRules, rows: Sequence[Row], population: int, seed: int, poll: Poll
) -> tuple[CodeArray, float]:
    """See `Engine.sample`."""
    shown = [(board.unpack(guess), board.feedbacks[feedback]) for guess, feedback in rows]
    draws = (_mix((2 * n + 1) * 0x9E3779B97F4A7C15 & _BITS) >> 32 for n in count(_mix(seed)))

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
