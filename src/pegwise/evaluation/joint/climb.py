"""Choosing a guess for several open boards, and valuing one, within a budget of work."""

from array import array
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import chain
from math import inf, prod
from random import Random

from ...engine.budget import SECOND, Budget, OverBudgetError
from ...engine.interface import Poll
from ...positions.situation import Situation
from ..aim import Aim
from ..means import OUT_OF_MEANS, Means
from ..memo import Memo
from ..methods import EXACT, JOINT, SAMPLE, Choice
from ..score import Score
from .search import JointSearch, Terms
from .sets import WON, Numbers, Pool, Sets

SCAN_WORK, SEARCH_WORK, EXACT_WORK, PLAYOUT_WORK = SECOND / 4, SECOND * 0.8, SECOND / 8, SECOND / 4
MOST_GUESSES = 1 << 15
"""A game with more is played with a sample of them."""
MOST_SEARCHED, MOST_EXACT = 20_000, 200
"""The combinations of secrets that a search may be able to finish."""
SHORTLISTED = 120
STAGES = ((64, 1), (4, 8))
"""For each search in turn: the guesses that it tries now, and those in each later position."""
MOST_PLAYOUTS = 200


class JointClimb:
    """One question about some open boards. `orders` keeps the order of the guesses for the next."""

    def __init__(
        self, means: Means, aim: Aim, boards: Sequence[Situation], poll: Poll, orders: Memo
    ) -> None:
        self._means, self._aim, self._poll, self._orders = means, aim, poll, orders
        self._alone = cache(partial(means.search, None))
        self._situations = {board.rows: board for board in boards}
        self._played, self._cap = len(boards[0].rows), aim.cap(*boards)
        self._sets = sets = Sets(means.engine, Budget(inf, means.budget(0, poll).memory, poll))
        numbers = {
            rows: sets.number(array("Q", sorted(aim.narrowed(board).sample.secrets)))
            for rows, board in self._situations.items()
        }
        self._boards: Numbers = tuple(sorted(numbers[board.rows] for board in boards))
        self._combinations = prod(len(sets.secrets[board]) for board in self._boards)
        self._weight = prod(sets.weights[board] for board in self._boards)

    def best(self, *, is_quick: bool) -> Choice:
        """Return the best guess that is found."""
        for board in self._situations.values():  # See `Sets.known`.
            secrets = self._aim.narrowed(board).sample.secrets
            if len(secrets) == 1 and secrets[0] in self._allowed:
                method = EXACT if board.exact else SAMPLE
                return Choice(secrets[0], method, self._aim._replace(familiar=None))
        leaders = [Choice(next(filter(self._allowed.__contains__, self._by_promise)), SAMPLE)]
        self._sets.budget = self._means.budget(SEARCH_WORK / (8 if is_quick else 1), self._poll)
        with suppress(*OUT_OF_MEANS):
            for count, width in STAGES:
                self._improve(leaders, count, width)
            self._sets.budget = self._means.budget(EXACT_WORK, self._poll)
            self._improve(leaders, None, None)
            return leaders[0]._replace(method=EXACT)
        return leaders[0]

    def runners_up(self, first: int) -> Iterator[int]:
        """Yield a guess, and then others by their promise, one for each way to split."""
        others = filter(self._allowed.__contains__, self._by_promise)
        return self._sets.distinct(self._boards, chain([first], others))

    def scorer(self, cap: int | None, width: int | None) -> Callable[[int | None, Budget], Score]:
        """Return a function that values a guess, or the best play. With no `width` it is exact."""
        search = self._search(cap, width)

        def score(guess: int | None, budget: Budget) -> Score:
            self._sets.budget = budget
            if guess is None:
                return search.score(search.total(self._boards, self._played))
            return search.score(search.total_after(self._boards, self._played, guess))

        return score

    def played_out(self, guesses: list[int]) -> dict[int, float]:
        """Return the mean guesses from each of these on, against the same random secrets."""
        sets, rng, lengths = self._sets, Random(0), list[list[int]]()
        # A sample of a huge game runs out of secrets long before the game itself would.
        if not guesses or not all(board.exact for board in self._situations.values()):
            return {}
        promising = self._by_promise[:SHORTLISTED]
        sets.budget = self._means.budget(PLAYOUT_WORK, self._poll)
        draws = [
            rng.choices(own, list(map(sets.weight_of, own)), k=MOST_PLAYOUTS)
            for own in map(sets.secrets.__getitem__, self._boards)
        ]
        with suppress(*OUT_OF_MEANS):
            for secrets in zip(*draws, strict=True):
                lengths.append([self._length(guess, secrets, promising) for guess in guesses])
        means = (sum(own) / len(own) for own in zip(*lengths, strict=True))
        return dict(zip(guesses, means, strict=False))

    def _length(self, guess: int, secrets: Sequence[int], promising: list[int]) -> int:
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
            own = (secret for board in boards for secret in sets.secrets[board][:SHORTLISTED])
            if not (order := sets.known(boards)):
                order = Pool(sets, chain(own, promising), SHORTLISTED).by_promise(boards)
            guess = next(sets.distinct(boards, order))

    def _improve(self, leaders: list[Choice], count: int | None, width: int | None) -> None:
        """Try so many guesses, the earlier leaders first, and put each better one in front."""
        search, best = self._search(self._cap, width), leaders[0].score
        allowed = filter(self._allowed.__contains__, self._by_promise)
        order = chain([leader.guess for leader in leaders], allowed)
        limit = inf if best is None else best.total(search.penalty)
        for guess, total in search.improving(self._boards, self._played, order, count, limit):
            method = JOINT._replace(width=width)
            leaders.insert(0, Choice(guess, method, self._aim, search.score(total)))

    def _search(self, cap: int | None, width: int | None) -> JointSearch:
        """Return a search, if it may be able to finish. It knows no mode but the normal one."""
        every, familiar = self._means.engine.rules.guesses.size, self._aim.familiar
        is_sampled = every > MOST_GUESSES and not familiar
        most = MOST_SEARCHED if width else 0 if is_sampled else MOST_EXACT
        if self._combinations > most or self._means.engine.rules.mode != "normal":
            raise OverBudgetError
        has_all = not (is_sampled or familiar)
        legal = None if has_all else array("Q", sorted(self._possible.union(self._pool.guesses)))
        terms = Terms(self._sets, self._means, self._alone(cap), legal, cap, self._weight)
        if width is None:
            return JointSearch(terms, self._pool, None)
        # A narrow search plays later on only the secrets, and the best guesses of now.
        shortlist = chain(sorted(self._possible), self._by_promise[:SHORTLISTED])
        return JointSearch(terms, Pool(self._sets, shortlist, MOST_SEARCHED), width)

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
        engine, rng = self._means.engine, Random(0)
        every, possible, others = engine.rules.guesses, sorted(self._possible), self._aim.familiar
        if every.size > MOST_GUESSES and not others:
            some = MOST_GUESSES // 16
            possible = rng.sample(possible, min(some, len(possible)))
            others = frozenset(every[rng.randrange(every.size)] for _ in range(some))
        guesses = [*possible, *(sorted(others) if others else engine.list_codes(secrets=False))]
        pairs = int(SCAN_WORK) // (2 * engine.pair_work * len(set(self._boards)))
        return Pool(self._sets, guesses, max(30, pairs // len(guesses)))

    @cached_property
    def _by_promise(self) -> list[int]:
        key = tuple(self._situations), self._boards, self._aim.familiar is None
        return self._orders.get(key, lambda: self._pool.by_promise(self._boards))
