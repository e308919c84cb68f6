"""Reviewing a log of many games."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from ..arguments import as_flag, as_iterable, as_list, as_text
from ..errors import (
    LimitError,
    PegwiseError,
    UnreadableError,
    quoted,
)
from ..evaluation.aim import RowLimit, rows_allowed
from ..evaluation.means import thread_bytes
from ..games.game import Game, rules_of, setup_of
from ..jobs.threads import in_order, poll_own_job
from ..positions.boards import Boards, by_number
from ..positions.codemakers import Adversary, Codemaker, each_secret
from ..positions.memory import spare_memory
from ..positions.notation import Feedbacks, Written, by_board
from ..positions.situation import Situation
from ..positions.start import elsewhere
from ..search.plan import make_plan
from .grading import Grader
from .one_game import hidden, played_on, require_playable
from .replies import guess_in
from .review import BadMove, Regret, Review
from .summary import Summary, Tally

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

MAX_GROUPS = 100_000
MAX_LOGGED = 10_000
"""The guesses of one game in a log, bad ones included."""


class Reviewer:
    """Grades the games of a log, and keeps what it finds for the next. The options are `review`'s.

    Unlike `review`, it passes over a guess that cannot be played, and takes a word that is in
    none of the game's lists for such a one. Unless it is `quick`, it is thorough. `by` names a key
    of the games to summarise them by.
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
        boards: int | None = None,
        codemaker: str | None = None,
    ) -> None:
        setup = setup_of(game, boards, codemaker)
        self._start = elsewhere(rules_of(game), setup, [], weights, exclude)
        self._rules = rules = self._start.rules
        rows = rows_allowed(setup.usual_rows(rules), max_guesses)
        plan = make_plan(max_guesses=rows, threads=threads, memory=memory)
        fit = spare_memory(rules, plan.memory) // thread_bytes(rules, plan.memory)
        self._plan = plan.fitting(fit)._replace(poll=poll_own_job)
        self._codes: dict[str, int] = {}
        self._quick, self._by = as_flag("quick", quick), None if by is None else as_text(by)
        self._limits = rows, rows or setup.match_rows(rules)
        self._tally, self._groups, self._lock = Tally(*self._limits), dict[str, Tally](), Lock()

    def __getstate__(self) -> dict[str, object]:
        """Keep the options and the summary. What was found is found again."""
        kept = vars(self).keys() - {"_lock", "_grader"}
        return {name: getattr(self, name) for name in kept} | deepcopy(
            {"_tally": self._tally, "_groups": self._groups}
        )

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())

    def review(self, secret: str | Sequence[str] | None, guesses: Iterable[str]) -> Review:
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

    def grade(self, rows: Iterable[tuple[str, Feedbacks]], guess: str) -> Regret:
        """Return the regret of a guess after rows of (guess, feedback). It counts in no summary."""

        def replayed(own: Written) -> Situation:
            read = self._rules.encode_feedback
            return self._start[0].replayed([(self._code_of(g), read(got)) for g, got in own])

        boards = Boards(by_number(replayed, by_board(self._rules, rows, len(self._start))))
        require_playable(boards, code := self._code_of(guess))
        grade = self._grader.grade(self._grader.step(boards), code)
        regret = Regret(grade.regret)
        regret.exact = grade.exact
        return regret

    @property
    def summary(self) -> Summary:
        """The figures of all the games so far."""
        return self._tally.summary(self._best_length)

    @property
    def summaries(self) -> dict[str, Summary]:
        """Those of the games of `review_all`, for each value of the key `by`."""
        return {value: tally.summary(self._best_length) for value, tally in self._groups.items()}

    def _best_length(self) -> float:
        step = self._grader.step(self._start)
        return self._grader.grade(step, step.choice.guess).expected

    def _attempt(self, game: object) -> Review | PegwiseError:
        if isinstance(game, PegwiseError):
            return game
        if not isinstance(game, Mapping) or "guesses" not in game:
            return UnreadableError(f'expected "secret" and "guesses", not {quoted(game)}')
        try:
            return self._review(game.get("secret"), game["guesses"])
        except PegwiseError as error:
            return error

    def _review(self, secret: str | Sequence[str] | None, guesses: Iterable[str]) -> Review:
        if isinstance(guesses, Mapping):
            raise UnreadableError(f"expected a list of guesses, not {quoted(guesses)}")
        maker, positions, bad_moves = self._codemaker(secret), [self._start], []
        for number, text in enumerate(map(_as_code, as_list(guesses, MAX_LOGGED, "guesses")), 1):
            try:
                positions.append(played_on(positions[-1], maker, self._code_of(text)))
            except PegwiseError as error:
                shown = text if isinstance(text, str) else quoted(text)
                bad_moves.append(BadMove(number=number, guess=shown, error=str(error)))
        review = self._grader.review(positions)
        review.bad_moves = bad_moves
        return review

    def _codemaker(self, secret: str | Sequence[str] | None) -> Codemaker:
        if secret is not None:
            secrets = each_secret(self._rules, secret, len(self._start))
            return hidden(self._start, list(map(_as_code, secrets)))
        if not self._start[0].belief.is_adversarial:
            raise UnreadableError('expected "secret" and "guesses", but it has no secret')
        return Adversary()

    def _code_of(self, text: str) -> int:
        """Read a guess, which a reply may mark. A log has the same few again and again."""
        rules = self._rules
        if not isinstance(text, str):
            return rules.encode_guess(text)
        if (code := self._codes.get(text)) is None:
            if not rules.is_well_formed(text):
                return rules.encode_guess(guess_in(rules, text) or text)
            code = rules.encode_guess(text)
            if len(self._codes) < MAX_LOGGED:
                self._codes[text] = code
        return code

    @cached_property
    def _grader(self) -> Grader:
        return Grader(self._start, self._plan, "quick" if self._quick else "thorough")

    def _group_of(self, game: object) -> Tally:
        """Return the tally of a game's value of `by`. One that is not text is named by its JSON."""
        value = game.get(self._by) if isinstance(game, Mapping) else None
        name = value if isinstance(value, str) else json.dumps(value, sort_keys=True, default=str)
        if name not in self._groups and len(self._groups) >= MAX_GROUPS:
            raise LimitError(f"{quoted(self._by)} has over {MAX_GROUPS:,} different values")
        return self._groups.setdefault(name, Tally(*self._limits))


def _as_code(value: Any) -> Any:
    """Return a code of digits that JSON has as a number as text, and any other value as it is."""
    return str(value) if type(value) is int and abs(value) < 10**60 else value
