"""Counting and greedy play in plain Python. It prunes nothing."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from math import log2

from ...games.pegs import PegRules
from ...games.rules import Row, Rules
from ...games.weights import Weights
from ..budget import SECOND, spend
from ..interface import (
    ENTROPY_UNIT,
    WEIGHTED_ENTROPY_UNIT,
    CodeArray,
    Nodes,
    Parts,
    Poll,
    Search,
    SearchSettings,
    State,
    entropy_unit,
    heaviest,
    legal_guesses,
    play_out,
    weight_of,
)
from .sample import enumerate_secrets, sample
from .search import MirrorSearch

ENTROPY_TIE = 1e-9

COSTS: dict[str, Callable[[Collection[int]], int]] = {
    "knuth": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: sum(round(size * log2(size) * ENTROPY_UNIT) for size in sizes),
    "most-parts": lambda sizes: sum(sizes) - len(sizes),
}

# For each part, the weights of its secrets. csrc/greedy/weighted.h defines these.
WEIGHTED_COSTS: dict[str, Callable[[list[list[int]]], int]] = {
    "knuth": lambda parts: max(map(sum, parts)),
    "expected-size": lambda parts: sum(sum(part) * len(part) for part in parts),
    "entropy": lambda parts: _weighted_entropy(list(map(sum, parts))),
    "most-parts": lambda parts: sum(sum(part) - max(part) for part in parts),
}


def _weighted_entropy(weights: list[int]) -> int:
    scale = WEIGHTED_ENTROPY_UNIT / sum(weights)
    return sum(int(weight * log2(weight) * scale) for weight in weights)


class MirrorEngine:
    """See `Engine` for what each method does."""

    pair_work = SECOND // 1_000_000

    def __init__(self, rules: Rules, weights: Weights | None) -> None:
        self.rules, self.weights = rules, weights
        self.whole_weight = sum(weights.values) if weights else min(rules.secrets.size, 1 << 34)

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

    def measure_parts(self, guesses: CodeArray, secrets: CodeArray) -> list[Parts]:
        return [
            Parts(
                array("H", parts),
                array("Q", map(len, parts.values())),
                array("Q", (weight_of(self, part) for part in parts.values())),
            )
            for parts in (self.split(guess, secrets) for guess in guesses)
        ]

    def greedy_costs(self, rule: str, guesses: CodeArray, secrets: CodeArray) -> "array[int]":
        return array("q", (self._cost(rule, guess, secrets) for guess in guesses))

    def greedy_guess(self, rule: str, state: State, poll: Poll) -> int:
        if rule == "first" or len(state.secrets) <= 2:
            return heaviest(self, state.secrets)
        costs = {}
        for guess in legal_guesses(self, state):
            spend(poll, self.pair_work * len(state.secrets))
            costs[guess] = self._cost(rule, guess, state.secrets)
        unit = entropy_unit(self, state.secrets)
        tied = min(costs.values()) + (int(ENTROPY_TIE * unit) if rule == "entropy" else 0)
        if possible := [secret for secret in state.secrets if costs[secret] <= tied]:
            return heaviest(self, possible)
        return min(guess for guess, cost in costs.items() if cost <= tied)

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

    def _cost(self, rule: str, guess: int, secrets: CodeArray) -> int:
        if not self.weights:
            return COSTS[rule](self._sizes(guess, secrets).values())
        parts = self.split(guess, secrets).values()
        return WEIGHTED_COSTS[rule]([list(map(self.weights.of, part)) for part in parts])

    def _sizes(self, guess: int, secrets: CodeArray) -> Counter[int]:
        return Counter(self.rules.feedback_of(guess, secret) for secret in secrets)
