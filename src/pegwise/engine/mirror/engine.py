"""Counting and greedy play in plain Python. It prunes nothing."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from math import log2

from ...games.pegs import PegRules
from ...games.rules import Row, Rules
from ..budget import SECOND, spend
from ..interface import (
    CodeArray,
    Nodes,
    Poll,
    Search,
    SearchSettings,
    State,
    legal_guesses,
    play_out,
)
from .sample import enumerate_secrets, sample
from .search import MirrorSearch

ENTROPY_UNIT = 1 << 30
ENTROPY_TIE = 1e-9

COSTS: dict[str, Callable[[Collection[int]], int]] = {
    "knuth": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: sum(round(size * log2(size) * ENTROPY_UNIT) for size in sizes),
    "most-parts": lambda sizes: sum(sizes) - len(sizes),
}


class MirrorEngine:
    """See `Engine` for what each method does."""

    pair_work = SECOND // 1_000_000

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def list_codes(self, *, secrets: bool) -> CodeArray:
        return array("Q", self.rules.secrets if secrets else self.rules.guesses)

    def split(self, guess: int, secrets: CodeArray) -> dict[int, CodeArray]:
        parts: dict[int, CodeArray] = {}
        for secret in secrets:
            parts.setdefault(self.rules.feedback_of(guess, secret), array("Q")).append(secret)
        return dict(sorted(parts.items()))

    def still_legal(self, guesses: CodeArray, guess: int, feedback: int) -> CodeArray:
        row = guess, feedback
        return array("Q", (code for code in guesses if not self.rules.objection(row, code)))

    def score_matrix(self, guesses: CodeArray, secrets: CodeArray, out: memoryview) -> None:
        for row, guess in enumerate(guesses):
            for column, secret in enumerate(secrets):
                out[row * len(secrets) + column] = self.rules.feedback_of(guess, secret)

    def partition_counts(self, guesses: CodeArray, secrets: CodeArray, out: memoryview) -> None:
        for row, guess in enumerate(guesses):
            for feedback, size in self._sizes(guess, secrets).items():
                out[row * len(self.rules.feedbacks) + feedback] = size

    def greedy_costs(self, rule: str, guesses: CodeArray, secrets: CodeArray) -> "array[int]":
        return array("q", (COSTS[rule](self._sizes(guess, secrets).values()) for guess in guesses))

    def greedy_guess(self, rule: str, state: State, poll: Poll) -> int:
        if rule == "first" or len(state.secrets) <= 2:
            return state.secrets[0]
        costs = {}
        for guess in legal_guesses(self, state):
            spend(poll, self.pair_work * len(state.secrets))
            costs[guess] = COSTS[rule](self._sizes(guess, state.secrets).values())
        tolerance = ENTROPY_TIE * ENTROPY_UNIT * len(state.secrets) if rule == "entropy" else 0
        tied = min(costs.values()) + int(tolerance)
        possible = set(state.secrets)
        return min((g not in possible, g) for g, cost in costs.items() if cost <= tied)[1]

    def greedy_tree(self, rule: str, state: State, poll: Poll) -> Nodes:
        return play_out(self, state, lambda state: self.greedy_guess(rule, state, poll))

    def sample(
        self, rows: Sequence[Row], population: int, seed: int, poll: Poll
    ) -> tuple[CodeArray, float]:
        assert isinstance(self.rules, PegRules)
        return sample(self.rules, rows, population, seed, poll)

    def enumerate(
        self, rows: Sequence[Row], quota: tuple[int, int, int], poll: Poll
    ) -> tuple[CodeArray, float]:
        assert isinstance(self.rules, PegRules)
        return enumerate_secrets(self.rules, rows, quota, poll)

    def new_search(self, settings: SearchSettings) -> Search:
        return MirrorSearch(self, settings)

    def _sizes(self, guess: int, secrets: CodeArray) -> Counter[int]:
        return Counter(self.rules.feedback_of(guess, secret) for secret in secrets)
