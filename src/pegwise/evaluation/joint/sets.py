"""What is still possible on each board, and how guesses split it.

All boards have seen the same guesses. So two boards have the same secrets if they got the same
feedback, and else none in common.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import add, mul
from typing import TypeAlias

from ...engine.budget import SECOND, Budget
from ...engine.interface import CodeArray, Engine, entropy_unit, weight_of

Numbers: TypeAlias = tuple[int, ...]
"""The open boards, each as the number of its set of secrets, in order."""

WON = -1
"""The number of the part that is the win."""

STEP = SECOND // 1_000_000
"""The work of about a microsecond of Python."""
WIN_BITS, PART_BITS = 3.0, 3.0
"""What the chance to win a board is worth in bits, and the chance to win it one guess later."""


class Sets:
    """Numbers the sets of secrets that come up, and keeps what is known of each."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        self.engine, self.budget = engine, budget
        self.secrets: list[CodeArray] = []
        self.weights: list[int] = []
        self.weight_of = engine.weights.of if engine.weights else lambda _: 1
        self._numbers: dict[bytes, int] = {}
        self._parts: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {}

    def number(self, secrets: CodeArray) -> int:
        """Return the number of a set."""
        number = self._numbers.setdefault(bytes(secrets), len(self.secrets))
        if number == len(self.secrets):
            self.secrets.append(secrets)
            self.weights.append(weight_of(self.engine, secrets))
        return number

    def parts(self, number: int, guess: int) -> tuple[tuple[int, int], ...]:
        """Return the parts in order, each with a factor: 1, or for `WON` the secret's weight."""
        if (known := self._parts.get((number, guess))) is None:
            split = self.engine.split(guess, self.secrets[number])
            won = [(WON, self.weight_of(guess))] if split.pop(self.engine.rules.win, None) else []
            known = self._parts[number, guess] = (
                *won,
                *sorted((self.number(part), 1) for part in split.values()),
            )
            self.budget.charge(STEP * (3 + len(known)))
        return known

    def distinct(self, boards: Numbers, guesses: Iterable[int]) -> Iterator[int]:
        """Yield the guesses that win or split some board, and of those with the same parts one."""
        unlike = sorted(set(boards))
        seen: set[object] = {tuple(((board, 1),) for board in unlike)}
        for guess in guesses:
            self.budget.charge(2 * STEP)
            self.budget()
            if (split := tuple([self.parts(board, guess) for board in unlike])) not in seen:
                seen.add(split)
                yield guess

    def known(self, boards: Numbers) -> list[int]:
        """Return the secrets of the boards that have only one left.

        To play them at once is best. Any strategy plays each of them at some time, and to move
        that guess to the front lengthens no game.
        """
        secrets = self.secrets
        return [secrets[board][0] for board in dict.fromkeys(boards) if len(secrets[board]) == 1]


class Pool:
    """Some guesses, and their order of promise on any boards."""

    def __init__(self, sets: Sets, guesses: Iterable[int], most_secrets: int) -> None:
        """A board of over `most_secrets` is judged by that many of them."""
        self._sets, self._most = sets, most_secrets
        self.guesses = array("Q", dict.fromkeys(guesses))
        self._places = dict(zip(self.guesses, range(len(self.guesses)), strict=True))
        self._costs: dict[int, list[float]] = {}

    def by_promise(self, boards: Numbers) -> list[int]:
        """Return the guesses, from the one that does the most on all these boards together."""
        total: Sequence[float] = self._costs_on(boards[0])
        for board in boards[1:]:
            total = list(map(add, total, self._costs_on(board)))
        self._sets.budget.charge(STEP * len(total) * (len(boards) + 4) // 25)
        order = sorted(range(len(total)), key=total.__getitem__)
        return list(map(self.guesses.__getitem__, order))

    def _costs_on(self, board: int) -> list[float]:
        """Return each guess's cost in bits. Only their differences have a meaning."""
        if board in self._costs:
            return self._costs[board]
        sets, engine = self._sets, self._sets.engine
        secrets = sets.secrets[board]
        seen = secrets[:: -(-len(secrets) // self._most)]
        scales = {
            "entropy": 1 / entropy_unit(engine, seen),
            "most-parts": PART_BITS / weight_of(engine, seen),
        }
        bits, parts = (
            map(mul, engine.greedy_costs(rule, self.guesses, seen), repeat(scale))
            for rule, scale in scales.items()
        )
        costs = self._costs[board] = list(map(add, bits, parts))
        for secret in filter(self._places.__contains__, secrets):
            costs[self._places[secret]] -= WIN_BITS * sets.weight_of(secret) / sets.weights[board]
        sets.budget.charge(len(costs) * (2 * len(seen) * engine.pair_work + STEP // 6) + 20 * STEP)
        return costs
