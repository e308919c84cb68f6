"""The roughest method: guesses and values from how a guess splits the secrets, or some of them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from math import fsum, log2

from ..engine.budget import SECOND
from ..engine.interface import Poll, legal_guesses, weight_of
from ..positions.memory import is_huge
from ..positions.situation import Situation

MOST_GUESSES, ORDERING_WORK = 1 << 16, SECOND // 4
"""Past either of these, a shortlist stands in for all the guesses."""
SHORTLISTED = 64


def entropy_of(weights: Collection[int]) -> float:
    """Return the bits that a split into parts of these weights gives on average."""
    whole = sum(weights)
    return fsum(weight / whole * log2(whole / weight) for weight in weights)


def by_information(
    boards: Sequence[Situation], best: int, guesses: Iterable[int], later: Sequence[Situation]
) -> list[float]:
    """Estimate the guesses that each guess leads to on some open boards, and those `later` needs.

    Each board takes a winning guess. The bits that are missing come at the rate at which `best`
    gains them: if that takes x guesses, all but about one of those are on top of the winning ones.
    """

    def gained(board: Situation, guess: int) -> float:
        parts = board.engine.split(guess, board.sample.secrets).values()
        return entropy_of([weight_of(board.engine, part) for part in parts])

    def whole(board: Situation) -> int:
        return weight_of(board.engine, board.state.secrets) if board.engine.weights else board.count

    def missing(here: Sequence[Situation]) -> float:
        return sum(log2(whole(board)) for board in here)

    def needed(count: float, bits: float) -> float:
        x = max(bits, 0) / rate
        return count + x - 1 + 2**-x

    def after(guess: int) -> float:
        won = sum(weight_of(b.engine, [guess]) / whole(b) for b in boards if b.fits(guess))
        bits = missing(boards) - sum(gained(board, guess) for board in boards)
        return 1 + needed(len(boards) - won, bits)

    rate = max(sum(gained(board, best) for board in boards), 1)
    return [*map(after, guesses), needed(len(later), missing(later))]


def costs(situation: Situation, rule: str, top: int | None, poll: Poll) -> dict[int, int]:
    """Return guesses with their costs under a greedy rule. The `top` best are likely among them.

    If there are too many to try, they are a shortlist, and their costs are by entropy on a sample.
    """
    rules, secrets = situation.rules, situation.sample.secrets
    if rule == "first":  # Only a secret is of use.
        return dict.fromkeys(secrets, 0)
    count = rules.guesses.size if is_huge(rules) else situation.state.guess_count(rules)
    work = count * len(secrets) * situation.engine.pair_work
    is_slow = count > MOST_GUESSES or work > ORDERING_WORK
    if is_slow and (rules.can_sample or (top is not None and top <= SHORTLISTED)):
        return situation.promising(poll)
    return all_costs(situation, rule)


def all_costs(situation: Situation, rule: str) -> dict[int, int]:
    """Return every legal guess with its cost under a greedy rule."""
    engine, secrets = situation.engine, situation.sample.secrets
    guesses = legal_guesses(engine, situation.state)
    found = repeat(0) if rule == "first" else engine.greedy_costs(rule, guesses, secrets)
    return dict(zip(guesses, found, strict=False))
