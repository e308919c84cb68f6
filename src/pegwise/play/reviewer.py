"""Reviewing one game, or a log of many."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from ..arguments import as_flag, as_iterable, as_list, as_pair, as_text, numbered
from ..errors import (
    ContradictionError,
    IllegalGuessError,
    LimitError,
    PegwiseError,
    PegwiseWarning,
    UnreadableError,
    quoted,
)
from ..evaluation.evaluator import Effort
from ..evaluation.means import thread_bytes
from ..evaluation.outlook import Outlook, RowLimit, elsewhere, rows_allowed
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES, Feedback, Row, Rules
from ..jobs.threads import in_order, poll_own_job
from ..positions.memory import spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan, make_plan
from .grading import Grader
from .replies import marked_guess
from .review import BadMove, Review
from .summary import Summary, Tally

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

MAX_GROUPS = 100_000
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
    quick: bool = False,
) -> Review:
    """Grade the guesses that were made against a secret. The game need not be finished.

    The options are those of `assist`, so that a move which it advises is never marked down. With
    `quick`, each move gets a small budget, and more of the figures are estimates.
    """
    rules, texts = rules_of(game), as_list(guesses, MAX_GUESSES - 1, "guesses")
    outlook = elsewhere(rules, [secret, *texts], weights, exclude)
    if _is_unlisted(outlook.listed.rules, secret) and (wider := outlook.widened()):
        message = "the secret is not a listed answer, so every allowed guess is taken for one"
        warnings.warn(message, PegwiseWarning, stacklevel=2)
        outlook = wider
    plan = make_plan(max_guesses=rows_allowed(rules.usual_rows, max_guesses), memory=memory)
    return _graded(outlook, plan, secret, texts, "quick" if as_flag("quick", quick) else "thorough")


def review_match(start: Situation, secret: str, guesses: list[str], rows: int | None) -> Review:
    """Grade a match of our own, as its hints saw it."""
    return _graded(Outlook.own(start), make_plan(max_guesses=rows), secret, guesses, "usual")


def _graded(outlook: Outlook, plan: Plan, secret: str, texts: list[str], effort: Effort) -> Review:
    rules = outlook.listed.rules
    codes = list(numbered("guess", rules.encode_guess, texts))
    hidden = rules.encode_secret(secret)
    rows = [(guess, rules.feedback_of(guess, hidden)) for guess in codes]
    if hidden in outlook.listed.prior.excluded:
        message = "--exclude rules out the secret, so it counts only once nothing else fits"
        warnings.warn(message, PegwiseWarning, stacklevel=3)
    for played, (guess, _) in enumerate(rows):  # This is quick, and grading may be slow.
        rules.require_legal(rows[:played], guess)
    return Review(rules, Grader(outlook, plan, effort).moves(rows))


def _is_unlisted(rules: Rules, secret: str) -> bool:
    """Say whether a secret is only a legal guess. If it is not even that, reading it says why."""
    with suppress(PegwiseError):
        return rules.encode_guess(secret) not in rules.secrets
    return False


class Reviewer:
    """Grades the games of a log, and keeps what it finds for the next. The options are `review`'s.

    Unlike `review`, it passes over a guess that cannot be played, and takes a word that is in
    none of the game's lists for such a one. `by` names a key of the games to summarise them by.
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
        quick: bool = False,
        by: str | None = None,
    ) -> None:
        rules = rules_of(game)
        rows = rows_allowed(rules.usual_rows, max_guesses)
        self._outlook = elsewhere(rules, [], weights, exclude)
        self._rules = self._outlook.listed.rules
        plan = make_plan(max_guesses=rows, threads=threads, memory=memory)
        fit = spare_memory(self._rules, plan.memory) // thread_bytes(self._rules, plan.memory)
        self._plan = plan.fitting(fit)._replace(poll=poll_own_job)
        self._codes: dict[str, int] = {}
        self._quick, self._by = as_flag("quick", quick), None if by is None else as_text(by)
        self._tally, self._groups, self._lock = Tally(plan.max_guesses), dict[str, Tally](), Lock()

    def __getstate__(self) -> dict[str, object]:
        """Keep the options and the summary. What was found is found again."""
        kept = vars(self).keys() - {"_lock", "_grader", "_wider"}
        return {name: getattr(self, name) for name in kept} | deepcopy(
            {"_tally": self._tally, "_groups": self._groups}
        )

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())

    def review(self, secret: str, guesses: Iterable[str]) -> Review:
        """Grade one game."""
        review = self._review(secret, guesses)
        with self._lock:
            self._tally.add(review)
        return review

    def review_all(self, games: Iterable[object]) -> Iterator[Review | PegwiseError]:
        """Grade games on all threads, and yield each one's review, or its error, in their order.

        A game is a mapping with `secret` and `guesses`. Only a few are read ahead.
        """
        games = as_iterable(games, "games")
        for game, result in in_order(lambda g: (g, self._attempt(g)), games, self._plan.threads):
            with self._lock:
                for tally in (
                    [self._tally] if self._by is None else [self._group_of(game), self._tally]
                ):
                    tally.add(result if isinstance(result, Review) else None)
            yield result

    def grade(self, rows: Iterable[tuple[str, str | Feedback]], guess: str) -> float:
        """Return the regret of a guess after rows of (guess, feedback). It counts in no summary."""
        rules = self._rules
        pairs = rules.reconciled(list(map(as_pair, as_list(rows, MAX_GUESSES - 2, "rows"))))
        played = [(self._code_of(text), rules.encode_feedback(got)) for text, got in pairs]
        try:
            grader, step = self._grader, self._grader.replayed(played)
        except ContradictionError:
            if not self._wider:
                raise
            grader, step = self._wider, self._wider.replayed(played)
        return grader.grade(step, self._playable(played, guess)).regret

    @property
    def summary(self) -> Summary:
        """The figures of all the games so far."""
        return self._tally.summary

    @property
    def summaries(self) -> dict[str, Summary]:
        """Those of the games of `review_all`, for each value of the key `by`."""
        return {value: tally.summary for value, tally in self._groups.items()}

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
        """Read a guess, which a reply may mark. A log has the same few again and again."""
        rules = self._rules
        if not isinstance(text, str):
            return rules.encode_guess(text)
        if (code := self._codes.get(text)) is None:
            if not rules.is_well_formed(text):
                return rules.encode_guess(marked_guess(rules, text) or text)
            code = rules.encode_guess(text)
            if len(self._codes) < MAX_LOGGED:
                self._codes[text] = code
        return code

    @cached_property
    def _grader(self) -> Grader:
        return Grader(self._outlook, self._plan, "quick" if self._quick else "thorough")

    @cached_property
    def _wider(self) -> Grader | None:
        """For a secret that is an allowed guess, but not a listed answer."""
        outlook = self._outlook.widened()
        return outlook and Grader(outlook, self._plan, "quick" if self._quick else "thorough")

    def _group_of(self, game: object) -> Tally:
        """Return the tally of a game's value of `by`. One that is not text is named by its JSON."""
        value = game.get(self._by) if isinstance(game, Mapping) else None
        name = value if isinstance(value, str) else json.dumps(value, sort_keys=True, default=str)
        if name not in self._groups and len(self._groups) >= MAX_GROUPS:
            raise LimitError(f"{quoted(self._by)} has over {MAX_GROUPS:,} different values")
        return self._groups.setdefault(name, Tally(self._plan.max_guesses))


def _as_code(value: Any) -> Any:
    """Return a code of digits that JSON has as a number as text, and any other value as it is."""
    return str(value) if type(value) is int and abs(value) < 10**60 else value
