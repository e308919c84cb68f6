"""The one place that says which guess is best, what a guess is worth, and what is proven.

Work is counted and never timed, and a search whose budget is likely to run out starts with an empty
cache. So a position gets the same answer whatever was asked before, and on whichever thread.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..engine.budget import SECOND, Budget
from ..engine.interface import Poll, keep_going
from ..errors import LimitError, NoStrategyError
from ..games.rules import Rules
from ..positions.boards import Boards
from ..positions.memory import is_huge
from ..positions.situation import Situation
from .aim import Aim
from .book import stored_choice
from .climb import LONG_WORK, MOVE_WORK, NARROWEST, Climb
from .means import OUT_OF_MEANS, Means
from .memo import Memo, Result
from .methods import BOOK, EXACT, GREEDY, JOINT, RECORD, SAMPLE, SHORTEST, Choice, Method
from .score import Score

if TYPE_CHECKING:
    from .joint.climb import JointClimb
    from .settled import Settled

Scorer: TypeAlias = Callable[[int | None, Budget], Score]
"""Values a guess in one position, or with None the best play."""

FEW_SECRETS = 2
VALUE_WORK = SECOND
CHANCES_WORK = MOVE_WORK / 3
MOST_EXACT_PAIRS = 3 << 24
"""Secrets times guesses. With more pairs, exact search would not end within LONG_WORK, so it is not
tried. The later Wordle lists have fewer."""
JOINT_GREEDY, SHORTEST_GREEDY = JOINT._replace(width=1), SHORTEST._replace(width=1)


class Comparison(NamedTuple):
    """Scores that one method found, so that they can be compared."""

    best: Score
    played: Score
    later: Score
    """Of the best play after the feedback that came. It has no guesses if the game is won."""
    is_exact: bool
    """Whether they are the true scores in the whole game, where any legal guess may follow."""


class Prospect(NamedTuple):
    """What a guess leads to, with the best play that was found after it, as far as is known."""

    win_chance: float | None
    expected: float | None
    """The mean length of the whole game. If the rows may run out, it is that with no limit."""
    sampled: bool
    """Whether `expected` comes from random games, and not from every secret."""


class Evaluator:
    """Answers for one aim, in the positions that follow one start. Threads may share it.

    Each thread that asks may take `memory` bytes. It keeps its last `kept` answers, and
    `shared_bytes` of what exact search found. After the first row, one that `is_quick` tries one
    short exact search, and else only the narrowest lookahead.
    """

    def __init__(
        self,
        rules: Rules,
        aim: Aim,
        memory: int,
        poll: Poll = keep_going,
        *,
        kept: int = 16,
        shared_bytes: int = 0,
        is_quick: bool = False,
    ) -> None:
        self.aim, self._poll, self._is_quick = aim, poll, is_quick
        self._told = aim._replace(familiar=None)
        """What "proven" is about. That a guess is familiar is a courtesy, and no part of it."""
        self._is_huge, self._memory = is_huge(rules), (memory, shared_bytes)
        self._answers, self._orders = Memo(kept), Memo(4)
        self._means_by_game: dict[int, Means] = {}

    def best(self, boards: Boards, *, is_settled: bool = False, poll: Poll | None = None) -> Choice:
        """Return the best guess that the budget finds. One that keeps a demand may take more.

        A position `is_settled` if exact search is known to be cheap there, as it is one row after
        an exact choice on one board. Then it uses what was found before.
        """

        def choose() -> Choice:
            (board, *others), own_poll = boards.open, poll or self._poll
            is_quick = self._is_quick and bool(board.rows)
            if others:
                return self._joint(boards, self.aim, own_poll).best(is_quick=is_quick)
            if board.belief.is_adversarial:
                return self._shortest(board, own_poll)
            if stored := stored_choice(board, self.aim):
                return stored
            if self._is_huge:
                return self._sampled(board, own_poll)
            climb = Climb(self._means(board).suiting(board.state.secrets), board, own_poll)
            return climb.best(is_settled=is_settled, is_quick=is_quick)

        return self._kept(boards, is_settled, choose)

    def runners_up(self, boards: Boards, choice: Choice) -> Iterator[int]:
        """Yield a choice for several boards, and then a guess for each other way to split them."""
        return self._joint(boards, self.aim, self._poll).runners_up(choice.guess)

    def is_proven(self, boards: Boards, choice: Choice) -> bool:
        """Say whether exact search shows that no legal guess is better for this evaluator's aim.

        A choice that was made for another aim, such as with a tighter cap, fewer guesses or rounded
        weights, is searched again for this one.
        """
        if not (still_open := boards.open):
            return True
        is_adversarial = boards[0].belief.is_adversarial
        if choice.method not in ((SHORTEST,) if is_adversarial else (BOOK, EXACT)):
            return False
        if boards.widest.belief.is_estimate:
            return False
        if choice.aim == self._told and (still_open[1:] or not self._is_rounded(still_open[0])):
            return True

        def is_least() -> bool:
            method, budget = self._exact_method(boards), self._budget(boards, MOVE_WORK)
            with suppress(*OUT_OF_MEANS):
                score = self._scorer(boards, self.aim.cap(*still_open), method, is_whole=True)
                return score(None, budget) == score(choice.guess, budget)
            return False

        return not self._is_huge and self._kept(boards, ("proven", choice.guess), is_least)

    def compare(
        self,
        boards: Boards,
        choice: Choice,
        guess: int,
        later: Boards | None,
        *,
        is_thorough: bool,
    ) -> Comparison:
        """Value a choice, the guess that was played in its place, and any position after it.

        If it `is_thorough`, it tries exact search even where that did not find the choice.
        """
        cap, goes_on = self.aim.cap(*boards.open), later and later.open
        for method, is_whole in self._methods(boards, choice, guess, is_thorough):
            if not (played := self._score(boards, guess, cap, method, is_whole)):
                continue
            is_known = choice.method == method and not (is_whole and self.aim.familiar)
            best = played if guess == choice.guess else choice.score if is_known else None
            best = best or self._score(boards, choice.guess, cap, method, is_whole)
            left: Score | None = Score(0, 0, 1)
            if best and later and goes_on:
                left = self._score(later, None, cap, method, is_whole)
            if best and left:
                return Comparison(best, played, left, is_whole)
        from .sampling import by_information

        means = by_information(boards.open, choice.guess, (choice.guess, guess), goes_on or ())
        best, played, left = (Score(0, mean, 1) for mean in means)
        return Comparison(best, played, left, is_exact=False)

    def settled(self, start: Boards) -> "Settled | None":
        """Return a quicker way to the same exact values, if the start of the game allows it."""
        from .settled import Settled

        choice, rows = self.best(start), self.aim.rows
        is_plain = start.rules.mode == "normal" and not self.aim.is_demand and not self._is_huge
        is_exact = is_plain and choice.aim == self._told and self._exact_method(start) == EXACT
        if rows and is_exact and choice.method == EXACT and self.is_proven(start, choice):
            return Settled(self._means(start.widest), rows)
        return None

    def prospects(self, boards: Boards, choice: Choice, guesses: list[int]) -> dict[int, Prospect]:
        """Return what some guesses lead to. One board spends work only on the chance to win."""
        aim, cap, played = self.aim, self.aim.cap(*boards.open), len(boards.rows)
        has_chance = aim.rows is not None and not aim.is_demand
        is_complete = has_chance and all(  # A search may have only a sample, or the likely words.
            board.exact and board.count == len(aim.narrowed(board).sample.secrets)
            for board in boards.open
        )
        methods: Sequence[Method] = (JOINT, JOINT_GREEDY) if boards[1:] else ()
        if boards[0].belief.is_adversarial:
            methods = (SHORTEST, SHORTEST_GREEDY)
        if cap and is_complete and not (methods or self._is_huge or choice.method == SAMPLE):
            is_played_out = choice.score and choice.method not in (BOOK, RECORD)
            methods = [choice.method if choice.method and is_played_out else EXACT]
        scores, exact = self._scores(boards, guesses, cap, methods)
        if choice.score and choice.aim == aim and choice.guess not in exact:
            scores[choice.guess] = min(scores.get(choice.guess, choice.score), choice.score)
        chances = dict.fromkeys(guesses if has_chance and not cap else (), 0.0)
        for guess, score in scores.items() if has_chance and cap else ():
            # Play that is not exact shows only that a win is certain. It may miss a better chance.
            if guess in exact or (is_complete and not score.lost):
                chances[guess] = score.chance
        drawn = {}
        if boards[1:]:
            scores |= self._scores(boards, [g for g in scores if scores[g].lost], None, methods)[0]
            unknown = [guess for guess in guesses if guess not in scores]
            drawn = self._joint(boards, aim, self._poll).played_out(unknown)
        elif self._is_rounded(boards[0]):
            scores = {}
        means = drawn | {guess: score.mean for guess, score in scores.items() if not score.lost}
        return {
            g: Prospect(chances.get(g), played + means[g] if g in means else None, g in drawn)
            for g in chances | means
        }

    def _scores(
        self, boards: Boards, guesses: Sequence[int], cap: int | None, methods: Sequence[Method]
    ) -> tuple[dict[int, Score], set[int]]:
        """Value guesses by the first method that can afford each, and say which are exact."""
        found, exact = dict[int, Score](), set[int]()
        for method in methods:
            is_whole, budget = (
                method in (EXACT, JOINT, SHORTEST),
                self._budget(boards, CHANCES_WORK),
            )
            with suppress(*OUT_OF_MEANS):
                if unknown := [guess for guess in guesses if guess not in found]:
                    score = self._scorer(boards, cap, method, is_whole=is_whole)
                    found.update((guess, score(guess, budget)) for guess in unknown)
            exact.update(found if is_whole else ())
        return found, exact

    def _sampled(self, situation: Situation, poll: Poll) -> Choice:
        """Choose in a game too big to list: the most entropy on a sample of the secrets."""
        if self.aim.is_demand and self.aim.rows is not None:
            raise LimitError(
                f"on {situation.rules} auto samples, so it cannot promise to keep a cap"
            )
        costs = situation.promising(poll)
        fits = situation.fits(guess := next(iter(costs)))
        if self.aim.rows_left(situation) == 1:  # Any secret that fits has the same chance.
            return Choice(guess if fits else min(situation.sample.secrets), EXACT, self.aim)
        # Nothing beats a secret that separates all the others.
        is_perfect = fits and situation.sample.exact and not costs[guess]
        return Choice(guess, EXACT if is_perfect else SAMPLE, self.aim)

    def _shortest(self, board: Situation, poll: Poll) -> Choice:
        """Choose against the adversary."""
        from .shortest import ShortestWin, score_of

        state, budget = self.aim.narrowed(board).state, self._means(board).budget(MOVE_WORK, poll)
        guess, length, is_proven = ShortestWin(board.rules, poll).best(state, budget)
        if (score := score_of(length, self.aim.rows_left(board))).lost and self.aim.is_demand:
            raise NoStrategyError(f"no win against the adversary within {self.aim.rows} was found")
        return Choice(guess, SHORTEST if is_proven else SHORTEST_GREEDY, self.aim, score)

    def _methods(
        self, boards: Boards, choice: Choice, guess: int, is_thorough: bool
    ) -> Iterator[tuple[Method, bool]]:
        """Yield the methods that may value a guess, each with whether it has all the guesses."""
        if self._is_huge:
            return
        (board, *others), method = boards.open, choice.method
        if board.belief.is_adversarial:
            yield from [(SHORTEST, True)] * (method == SHORTEST) + [(SHORTEST_GREEDY, False)]
            return
        pairs = len(board.state.secrets) * board.state.guess_count(board.rules)
        is_known = method == EXACT or (method == BOOK and stored_choice(board, self.aim, guess))
        is_due = is_known or (is_thorough and pairs <= MOST_EXACT_PAIRS)
        if is_due and not boards.widest.belief.is_estimate:
            yield self._exact_method(boards), True
        if others:
            if method and method.width:
                yield method, False
        elif self._is_quick and method not in (EXACT, SAMPLE):
            yield NARROWEST, False
        elif method and method not in (BOOK, RECORD, GREEDY, SAMPLE):
            yield method, False
        yield JOINT_GREEDY if others else GREEDY, False

    def _exact_method(self, boards: Boards) -> Method:
        """Return the exact search that uses the true weights. The joint one can add up any."""
        board, *others = boards.open
        if board.belief.is_adversarial:
            return SHORTEST
        return JOINT if others or self._is_rounded(board) else EXACT

    def _score(
        self, boards: Boards, guess: int | None, cap: int | None, method: Method, is_whole: bool
    ) -> Score | None:
        """Return the score of a guess, or else of the best play, if the method can afford it."""

        is_long = is_whole and method != SHORTEST

        def find() -> Score | None:
            stored = stored_choice(boards.widest, self.aim, guess) if method == EXACT else None
            if stored and stored.method == BOOK:
                return stored.score
            with suppress(*OUT_OF_MEANS):
                score = self._scorer(boards, cap, method, is_whole=is_whole, is_shared=is_whole)
                return score(guess, self._budget(boards, LONG_WORK if is_long else VALUE_WORK))
            return None

        return self._kept(boards, (guess, cap, method, is_whole), find)

    def _scorer(
        self,
        boards: Boards,
        cap: int | None,
        method: Method,
        *,
        is_whole: bool,
        is_shared: bool = False,
    ) -> Scorer:
        """Return a method for a position. If it `is_whole`, it has every secret and every guess."""
        aim, board = self._told if is_whole else self.aim, boards.widest
        if method.name == JOINT.name:
            return self._joint(boards, aim, self._poll).scorer(cap, method.width)
        if method.name == SHORTEST.name:
            from .shortest import scorer

            left = cap and cap - len(board.rows)
            return scorer(board.rules, aim.narrowed(board).state, left, is_exact=not method.width)
        means, state = self._means(board).suiting(board.state.secrets), aim.narrowed(board).state
        player = means.shared_search(cap) if is_shared else means.player(method, cap)
        return lambda guess, budget: means.score(player.total(state, guess, budget), cap, state)

    def _joint(self, boards: Boards, aim: Aim, poll: Poll) -> "JointClimb":
        from .joint.climb import JointClimb

        return JointClimb(self._means(boards.widest), aim, boards.open, poll, self._orders)

    def _means(self, board: Situation) -> Means:
        """Return the means for a board's game, which has more secrets once it is widened."""
        if (key := board.rules.secrets.size) not in self._means_by_game:
            means = Means(board.rules, board.belief.weights, self.aim, *self._memory)
            self._means_by_game.setdefault(key, means)
        return self._means_by_game[key]

    def _budget(self, boards: Boards, work: float) -> Budget:
        return self._means(boards[0]).budget(work, self._poll)

    def _is_rounded(self, board: Situation) -> bool:
        return not (self._is_huge or self._means(board).can_add(board.state.secrets))

    def _kept(self, boards: Boards, question: Hashable, find: Callable[[], Result]) -> Result:
        """Return the answer to a question about a position, which is kept unless it is cheap."""
        if not (self._is_huge or boards[1:]) and len(boards[0].state.secrets) <= FEW_SECRETS:
            return find()
        return self._answers.get((boards.key, question), find)
