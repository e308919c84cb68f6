"""Choosing a guess for several boards, within a budget of work.

The aim is that of one board: the best chance to win within the rows, and then the fewest guesses.
"""

from array import array
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from math import inf, prod
from random import Random
from typing import NamedTuple

from ..engine.budget import SECOND
from ..engine.interface import CodeArray, Poll, keep_going
from ..evaluation.aim import Aim
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import OUT_OF_MEANS, Means, thread_bytes
from ..positions.memory import is_huge
from ..positions.situation import Situation
from .search import JointSearch, Terms
from .sets import WON, Boards, Pool, Sets

SCAN_WORK, SEARCH_WORK, EXACT_WORK, VALUE_WORK = SECOND // 4, SECOND * 0.8, SECOND // 8, SECOND // 2
MOST_GUESSES = 1 << 15
"""A game with more is played with a sample of them."""
MOST_SEARCHED, MOST_EXACT = 20_000, 200
"""The combinations of secrets that a search may be able to finish."""
SHORTLISTED = 120
FIRST_WIDTH, SECOND_WIDTH, LATER_WIDTH = 6, 24, 3
"""The guesses of the first search and of the second, and of the second in each later position."""
MOST_PLAYOUTS = 200


class Value(NamedTuple):
    """What a guess leads to with the play that was found."""

    guesses: float | None
    """The mean length of the whole game."""
    win_chance: float | None
    is_sampled: bool = False
    """Whether `guesses` comes from random games, and not from every combination of secrets."""


class Move:
    """The choice of one guess, for the situations of the boards that are still open."""

    def __init__(
        self, situations: Sequence[Situation], aim: Aim, memory: int, poll: Poll = keep_going
    ) -> None:
        # A board whose answer is not among the listed ones has a wider game, with the same codes.
        widest = max(situations, key=lambda situation: situation.rules.secrets.size)
        self._rules, self._played, self._poll = widest.rules, len(widest.rows), poll
        self._situations = {situation.rows: situation for situation in situations}
        # Once the game cannot be won in time, it goes on with no limit.
        is_late = (aim.rows or inf) - self._played < len(self._situations)
        self._is_lost = is_late and aim.rows is not None
        self._aim = aim._replace(weights=widest.prior.weights, rows=None if is_late else aim.rows)
        self._memory = thread_bytes(self._rules, memory)
        self._means = Means(self._rules, self._aim, self._memory)
        self._sets = Sets(self._means.engine, self._means.budget(inf, poll))
        numbers = {
            rows: self._sets.number(self._secrets(s)) for rows, s in self._situations.items()
        }
        self._boards: Boards = tuple(sorted(numbers[s.rows] for s in situations))
        self._combinations = prod(len(self._sets.secrets[board]) for board in self._boards)
        self._weight = prod(self._sets.weights[board] for board in self._boards)
        self._is_complete = all(
            s.exact and s.count == len(self._sets.secrets[numbers[s.rows]]) for s in situations
        )
        """Whether the search has every secret that fits."""
        self._totals: dict[int, int] = {}
        self.is_proven = False
        self.guess = self._choose()

    def guesses(self) -> Iterator[int]:
        """Yield the choice, and then other guesses by their promise, one for each way to split."""
        self._allow(inf)
        others = filter(self._allowed.__contains__, chain([self.guess], self._by_promise))
        return self._narrow.distinct(self._boards, others)

    def values(self, guesses: Sequence[int]) -> list[Value | None]:
        """Return what each guess leads to, where the budget can tell."""
        boards, played, totals, exact = self._boards, self._played, dict(self._totals), set[int]()
        self._allow(EXACT_WORK)
        with suppress(*OUT_OF_MEANS):
            for guess in guesses if self._combinations <= MOST_EXACT else ():
                totals[guess] = self._exact.total_after(boards, played, guess)
                exact.add(guess)
        self._allow(VALUE_WORK)
        with suppress(*OUT_OF_MEANS):
            for guess in guesses if self._combinations <= MOST_SEARCHED else ():
                if guess not in totals:
                    totals[guess] = self._narrow.total_after(boards, played, guess)
        values = {guess: self._value(totals[guess], guess in exact) for guess in totals}
        cut = [g for g in guesses if totals.get(g, 0) >= (self._terms.penalty or inf)]
        lengths = self._lengths(cut, is_small=bool(exact))
        values |= {guess: values[guess]._replace(guesses=lengths.get(guess)) for guess in cut}
        values |= self._played_out([guess for guess in guesses if guess not in totals])
        return list(map(values.get, guesses))

    def _choose(self) -> int:
        boards, situations = self._boards, list(self._situations.values())
        if len(boards) == 1:
            evaluator = Evaluator(self._rules, self._aim, self._memory, self._poll)
            choice = evaluator.best(situations[0])
            self.is_proven = evaluator.is_proven(situations[0], choice)
            return choice.guess
        is_told = self._is_complete and not situations[0].prior.is_estimate
        for board in boards:  # See `JointSearch.known`.
            if len(secrets := self._sets.secrets[board]) == 1 and secrets[0] in self._allowed:
                self.is_proven = is_told
                return secrets[0]
        best = next(filter(self._allowed.__contains__, self._by_promise))
        if self._combinations > MOST_SEARCHED:
            return best
        self._allow(SEARCH_WORK)
        with suppress(*OUT_OF_MEANS):
            self._try(self._narrow, FIRST_WIDTH)
            self._try(JointSearch(self._terms, self._shortlist, LATER_WIDTH), SECOND_WIDTH)
            if self._combinations <= MOST_EXACT:
                self._allow(EXACT_WORK)
                self._try(self._exact, None)
                self.is_proven = is_told and self._is_whole and not self._aim.familiar
        return min(self._totals, key=self._totals.__getitem__, default=best)

    def _try(self, search: JointSearch, width: int | None) -> None:
        """Keep the total of each guess that beats the best so far."""
        boards, played, totals = self._boards, self._played, self._totals
        wasted = search.floor(boards, played, is_wasted=True)
        best = min(totals.values(), default=inf)
        useful = (
            guess
            for guess in self._by_promise
            if (best > wasted or guess in self._possible) and guess in self._allowed
        )
        for guess in islice(search.distinct(boards, useful), width):
            if (total := search.total_after(boards, played, guess, best)) < best:
                best = totals[guess] = total

    def _value(self, total: int, is_exact: bool) -> Value:
        penalty = self._terms.penalty
        lost, guesses = divmod(total, penalty) if penalty else (0, total)
        # Play that is not exact shows only that a win is certain. It may miss a better chance.
        is_known = (is_exact and self._is_whole) if lost else self._is_complete
        chance = 0.0 if self._is_lost else 1 - lost / self._weight if penalty and is_known else None
        return Value(self._played + guesses / self._weight, chance)

    def _lengths(self, guesses: list[int], *, is_small: bool) -> dict[int, float]:
        """Return mean lengths with no limit on rows, since a total stops counting a lost game."""
        endless, lengths = self._terms._replace(rows=None, penalty=0), {}
        self._allow(VALUE_WORK / 2)
        with suppress(*OUT_OF_MEANS):
            for pool, width in [(self._shortlist, 1), (self._pool, None)][: 1 + is_small]:
                search = JointSearch(endless, pool, width)
                for guess in guesses:
                    total = search.total_after(self._boards, self._played, guess)
                    lengths[guess] = self._played + total / self._weight
        return lengths

    def _played_out(self, guesses: list[int]) -> dict[int, Value]:
        """Play the most promising guesses after each of these, against the same random secrets."""
        sets, rng, lengths = self._sets, Random(0), list[list[int]]()
        # A sample of a huge game runs out of secrets long before the game itself would.
        if not guesses or not all(situation.exact for situation in self._situations.values()):
            return {}
        self._allow(VALUE_WORK / 2)
        draws = [
            rng.choices(own, list(map(sets.weight_of, own)), k=MOST_PLAYOUTS)
            for own in map(sets.secrets.__getitem__, self._boards)
        ]
        with suppress(*OUT_OF_MEANS):
            for secrets in zip(*draws, strict=True):
                lengths.append([self._length(guess, secrets) for guess in guesses])
        means = (self._played + sum(own) / len(own) for own in zip(*lengths, strict=True))
        chance = 0.0 if self._is_lost else None
        return {g: Value(mean, chance, True) for g, mean in zip(guesses, means, strict=False)}

    def _length(self, guess: int, secrets: Sequence[int]) -> int:
        sets, hidden, length = self._sets, list(zip(self._boards, secrets, strict=True)), 0
        while True:
            sets.budget()
            length += 1
            hidden = [
                (part, secret)
                for board, secret in hidden
                for part, _ in sets.parts(board, guess)
                if part != WON and secret in sets.secrets[part]
            ]
            if not (boards := tuple(board for board, _ in hidden)):
                return length
            if known := self._narrow.known(boards):
                guess = known[0]
                continue
            own = (secret for board in boards for secret in sets.secrets[board][:SHORTLISTED])
            pool = Pool(
                sets, dict.fromkeys(chain(own, self._by_promise[:SHORTLISTED])), SHORTLISTED
            )
            guess = next(self._narrow.distinct(boards, pool.by_promise(boards)))

    def _allow(self, work: float) -> None:
        self._sets.budget = self._means.budget(work, self._poll)

    def _secrets(self, situation: Situation) -> CodeArray:
        if is_huge(self._rules):
            return array("Q", sorted(situation.sample.secrets))
        return self._aim.narrowed(situation).state.secrets

    @cached_property
    def _terms(self) -> Terms:
        rows, guesses = self._aim.rows, self._pool.guesses
        has_all = len(guesses) == self._rules.guesses.size
        legal = None if has_all else array("Q", sorted(self._possible.union(guesses)))
        return Terms(self._sets, self._means, legal, rows, self._weight * rows + 1 if rows else 0)

    @cached_property
    def _narrow(self) -> JointSearch:
        return JointSearch(self._terms, self._shortlist, 1)

    @cached_property
    def _exact(self) -> JointSearch:
        return JointSearch(self._terms, self._pool, None)

    @cached_property
    def _is_whole(self) -> bool:
        """Whether a search of the whole pool is about the game itself, and not a likeness of it."""
        is_rounded = self._means.aim.weights is not self._aim.weights
        return self._is_complete and self._terms.legal is None and not is_rounded

    @cached_property
    def _possible(self) -> set[int]:
        return {secret for board in set(self._boards) for secret in self._sets.secrets[board]}

    @cached_property
    def _allowed(self) -> Container[int]:
        each = [self._aim.suggestable(situation) for situation in self._situations.values()]
        return set().union(*each) if self._aim.familiar else each[0]  # type: ignore[arg-type]

    @cached_property
    def _pool(self) -> Pool:
        """All the guesses that are tried, with the possible secrets first so that they win ties."""
        every, engine, rng = self._rules.guesses, self._means.engine, Random(0)
        possible, others = sorted(self._possible), self._aim.familiar
        if every.size > MOST_GUESSES and not others:
            some = MOST_GUESSES // 16
            possible = rng.sample(possible, min(some, len(possible)))
            others = frozenset(every[rng.randrange(every.size)] for _ in range(some))
        rest = sorted(others) if others else engine.list_codes(secrets=False)
        guesses = dict.fromkeys(chain(possible, rest))
        pairs = SCAN_WORK // (2 * engine.pair_work * len(set(self._boards)))
        return Pool(self._sets, guesses, max(30, pairs // len(guesses)))

    @cached_property
    def _by_promise(self) -> list[int]:
        return self._pool.by_promise(self._boards)

    @cached_property
    def _shortlist(self) -> Pool:
        """What a narrow search plays later on: the secrets, and the best guesses of now."""
        possible = sorted(self._possible) if self._combinations <= MOST_SEARCHED else []
        guesses = dict.fromkeys(chain(possible, self._by_promise[:SHORTLISTED]))
        return Pool(self._sets, guesses, MOST_SEARCHED)
