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

    Each board takes a winning guess, and the bits that are missing take some more: if they would
    take x guesses on their own, all but about one of those come on top. The scale is such that
    `best` does the work of one guess, so a guess that does nothing has a regret of 1.
    """

    def gained(board: Situation, guess: int) -> float:
        parts = board.engine.split(guess, board.sample.secrets).values()
        return entropy_of([weight_of(board.engine, part) for part in parts])

    def whole(board: Situation) -> int:
        return weight_of(board.engine, board.state.secrets) if board.engine.weights else board.count

    def needed(here: Sequence[Situation], guess: int | None = None) -> float:
        """Return what is left to do, on average after any guess."""
        count, bits = float(len(here)), sum(log2(whole(board)) for board in here)
        for board in here:
            if guess is not None:
                count -= weight_of(board.engine, [guess]) / whole(board) if board.fits(guess) else 0
                bits -= gained(board, guess)
        x = max(bits, 0) / rate
        return count + x - 1 + 2**-x

    # A best guess that wins one board may tell far less about the others than most guesses do.
    usual = log2(len(boards[0].rules.feedbacks)) / 2
    rate = max(sum(max(gained(b, best), min(usual, log2(whole(b)))) for b in boards), 1)
    unit = max(needed(boards) - needed(boards, best), 0.1)
    return [*(1 + needed(boards, guess) / unit for guess in guesses), needed(later) / unit]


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
