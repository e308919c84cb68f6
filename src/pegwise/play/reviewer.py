"""Reviewing one game, or a log of many."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from ..arguments import as_iterable, as_list, numbered
from ..errors import IllegalGuessError, PegwiseError, PegwiseWarning, UnreadableError, quoted
from ..evaluation.means import thread_bytes
from ..evaluation.outlook import Outlook, RowLimit, elsewhere, rows_allowed
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES, Row, Rules
from ..jobs.threads import in_order, poll_own_job
from ..positions.memory import spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan, make_plan
from .grading import Grader
from .review import BadMove, Review

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

MAX_LOGGED = 10_000
"""The guesses of one game in a log, bad ones included."""


def review(
    game: Game,
    secret: str,
    guesses: Iterable[str],
    *,
    max_guesses: RowLimit = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    memory: int | str | None = None,
) -> Review:
    """Grade the guesses that were made against a secret. The game need not be finished.

    The options are those of `assist`, so that a move which it advises is never marked down.
    """
    rules, texts = rules_of(game), as_list(guesses, MAX_GUESSES - 1, "guesses")
    outlook = elsewhere(rules, [secret, *texts], weights, exclude)
    if _is_unlisted(outlook.listed.rules, secret) and (wider := outlook.widened()):
        message = "the secret is not a listed answer, so every allowed guess is taken for one"
        warnings.warn(message, PegwiseWarning, stacklevel=2)
        outlook = wider
    plan = make_plan(max_guesses=rows_allowed(rules.usual_rows, max_guesses), memory=memory)
    return _graded(outlook, plan, secret, texts, thorough=True)


def review_match(start: Situation, secret: str, guesses: list[str], rows: int | None) -> Review:
    """Grade a match of our own, as its hints saw it."""
    return _graded(Outlook.own(start), make_plan(max_guesses=rows), secret, guesses, thorough=False)


def _graded(
    outlook: Outlook, plan: Plan, secret: str, texts: list[str], *, thorough: bool
) -> Review:
    rules = outlook.listed.rules
    codes = list(numbered("guess", rules.encode_guess, texts))
    hidden = rules.encode_secret(secret)
    rows = [(guess, rules.feedback_of(guess, hidden)) for guess in codes]
    if hidden in outlook.listed.prior.excluded:
        message = "--exclude rules out the secret, so it counts only once nothing else fits"
        warnings.warn(message, PegwiseWarning, stacklevel=3)
    for played, (guess, _) in enumerate(rows):  # This is quick, and grading may be slow.
        rules.require_legal(rows[:played], guess)
    return Review(rules, Grader(outlook, plan, thorough=thorough).moves(rows))


def _is_unlisted(rules: Rules, secret: str) -> bool:
    """Say whether a secret is only a legal guess. If it is not even that, reading it says why."""
    with suppress(PegwiseError):
        return rules.encode_guess(secret) not in rules.secrets
    return False


@dataclass(frozen=True, kw_only=True)
class Summary:
    """How the games so far were played. A mean or a share is None if there is nothing to count."""

    games: int
    bad_games: int
    """Those that could not be graded at all. They count in no other figure."""
    moves: int
    bad_moves: int
    win_rate: float | None
    """The share of games that were won, within the rows if there is a limit."""
    regret_per_move: float | None
    regret_per_game: float | None
    """Of the games with a move that could be graded."""
    best_share: float | None
    """Of the moves, those that no guess was found to beat."""
    contradiction_share: float | None
    """Of the moves, those that contradict earlier feedback."""
    exact_share: float | None
    """Of the moves, those whose figures are not estimates."""


class Reviewer:
    """Grades the games of a log, and keeps what it finds for the next. The options are `review`'s.

    Unlike `review`, it passes over a guess that cannot be played, and takes a word that is in
    none of the game's lists for such a one.
    """

    def __init__(
        self,
        game: Game,
        *,
        max_guesses: RowLimit = "usual",
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        rules = rules_of(game)
        rows = rows_allowed(rules.usual_rows, max_guesses)
        self._outlook = elsewhere(rules, [], weights, exclude)
        self._rules = self._outlook.listed.rules
        plan = make_plan(max_guesses=rows, threads=threads, memory=memory)
        fit = spare_memory(self._rules, plan.memory) // thread_bytes(self._rules, plan.memory)
        self._plan = plan.fitting(fit)._replace(poll=poll_own_job)
        self._codes: dict[str, int] = {}
        self._counts: Counter[str] = Counter()
        self._regret, self._lock = 0.0, Lock()

    def __getstate__(self) -> dict[str, object]:
        """Keep the options and the summary. What was found is found again."""
        kept = vars(self).keys() - {"_lock", "_grader", "_wider"}
        return {name: getattr(self, name) for name in kept} | {"_counts": self._counts.copy()}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())

    def review(self, secret: str, guesses: Iterable[str]) -> Review:
        """Grade one game."""
        return self._counted(self._review(secret, guesses))

    def review_all(self, games: Iterable[object]) -> Iterator[Review | PegwiseError]:
        """Grade games on all threads, and yield each one's review, or its error, in their order.

        A game is a mapping with `secret` and `guesses`. Only a few are read ahead.
        """
        for result in in_order(self._attempt, as_iterable(games, "games"), self._plan.threads):
            if isinstance(result, Review):
                self._counted(result)
            else:
                self._counts["bad games"] += 1
            yield result

    @property
    def summary(self) -> Summary:
        """The figures of all the games so far."""
        counts = self._counts

        def mean(amount: float, unit: str) -> float | None:
            return amount / counts[unit] if counts[unit] else None

        return Summary(
            games=counts["games"],
            bad_games=counts["bad games"],
            moves=counts["moves"],
            bad_moves=counts["bad moves"],
            win_rate=mean(counts["wins"], "games"),
            regret_per_move=mean(self._regret, "moves"),
            regret_per_game=mean(self._regret, "graded games"),
            best_share=mean(counts["best"], "moves"),
            contradiction_share=mean(counts["contradictions"], "moves"),
            exact_share=mean(counts["exact"], "moves"),
        )

    def _attempt(self, game: object) -> Review | PegwiseError:
        if isinstance(game, PegwiseError):
            return game
        if not isinstance(game, Mapping) or not {"secret", "guesses"} <= game.keys():
            return UnreadableError(f'expected "secret" and "guesses", not {quoted(game)}')
        try:
            return self._review(game["secret"], game["guesses"])
        except PegwiseError as error:
            return error

    def _review(self, secret: str, guesses: Iterable[str]) -> Review:
        rules, grader, secret = self._rules, self._grader, _as_code(secret)
        if isinstance(guesses, Mapping):
            raise UnreadableError(f"expected a list of guesses, not {quoted(guesses)}")
        if _is_unlisted(rules, secret) and self._wider:
            grader, hidden = self._wider, rules.encode_guess(secret)
        else:
            hidden = rules.encode_secret(secret)
        rows: list[Row] = []
        bad_moves = []
        for number, text in enumerate(map(_as_code, as_list(guesses, MAX_LOGGED, "guesses")), 1):
            try:
                guess = self._playable(rows, text)
            except PegwiseError as error:
                shown = text if isinstance(text, str) else quoted(text)
                bad_moves.append(BadMove(number=number, guess=shown, error=str(error)))
            else:
                rows.append((guess, rules.feedback_of(guess, hidden)))
        return Review(rules, grader.moves(rows), bad_moves)

    def _playable(self, rows: list[Row], text: str) -> int:
        if rows and rows[-1][1] == self._rules.win:
            raise IllegalGuessError("the game is already won; no guess can follow")
        if len(rows) >= MAX_GUESSES - 2:
            raise IllegalGuessError(f"only {MAX_GUESSES - 2} guesses of a game are graded")
        self._rules.require_legal(rows, guess := self._code_of(text))
        return guess

    def _code_of(self, text: str) -> int:
        """Read a guess. A log has the same few again and again."""
        if not isinstance(text, str) or len(self._codes) > MAX_LOGGED:
            return self._rules.encode_guess(text)
        if (code := self._codes.get(text)) is None:
            code = self._codes[text] = self._rules.encode_guess(text)
        return code

    @cached_property
    def _grader(self) -> Grader:
        return Grader(self._outlook, self._plan, thorough=True)

    @cached_property
    def _wider(self) -> Grader | None:
        """For a secret that is an allowed guess, but not a listed answer."""
        outlook = self._outlook.widened()
        return outlook and Grader(outlook, self._plan, thorough=True)

    def _counted(self, review: Review) -> Review:
        with self._lock:
            self._regret += review.regret or 0
            self._counts += {
                "games": 1,
                "graded games": bool(review),
                "wins": review.won and len(review) <= (self._plan.max_guesses or MAX_GUESSES),
                "moves": len(review),
                "bad moves": len(review.bad_moves),
                "best": sum(move.best == move.guess for move in review),
                "contradictions": sum(not move.consistent for move in review),
                "exact": sum(move.exact for move in review),
            }
        return review


def _as_code(value: Any) -> Any:
    """Return a code of digits that JSON has as a number as text, and any other value as it is."""
    return str(value) if type(value) is int and abs(value) < 10**60 else value
