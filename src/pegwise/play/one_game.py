"""Reviewing one game that was played elsewhere."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ..arguments import as_flag, as_list, numbered
from ..errors import ContradictionError, IllegalGuessError, OptionError, PegwiseWarning
from ..evaluation.aim import RowLimit, rows_allowed
from ..games.game import Game, rules_of, setup_of
from ..games.rules import MAX_GUESSES, Rules
from ..games.setup import Setup
from ..positions.boards import Boards, by_number
from ..positions.codemakers import Adversary, Codemaker, Secrets, each_secret
from ..positions.notation import Feedbacks, Written, by_board
from ..positions.situation import Situation
from ..positions.start import elsewhere
from ..search.plan import make_plan
from .grading import REVIEW_WORK, Grader
from .review import Review

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource


class Replay(NamedTuple):
    """The boards at the start and after each row, and the codemaker if that is known."""

    positions: list[Boards]
    maker: Codemaker | None


def review(
    game: Game,
    secret: str | Sequence[str] | None = None,
    guesses: Iterable[str] = (),
    *,
    rows: Iterable[tuple[str, Feedbacks]] = (),
    max_guesses: RowLimit = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    memory: int | str | None = None,
    quick: bool = False,
    thorough: bool = False,
    boards: int | None = None,
    codemaker: str | None = None,
) -> Review:
    """Grade `rows` of (guess, feedback), or `guesses` against the secret, by default the last.

    The game need not be finished. The options are those of `assist`, so that a move which it
    advises is not marked down. It takes a few seconds at most. With `quick` more figures are
    estimates, and with `thorough` fewer.
    """
    if (quick := as_flag("quick", quick)) & (thorough := as_flag("thorough", thorough)):
        raise OptionError("a review is --quick or --thorough, and not both")
    rules, setup = rules_of(game), setup_of(game, boards, codemaker)
    positions, maker = replay(rules, setup, secret, guesses, rows, weights, exclude)
    plan = make_plan(max_guesses=rows_allowed(setup.usual_rows(rules), max_guesses), memory=memory)
    work = inf if thorough else REVIEW_WORK
    grader = Grader(positions[0], plan, "quick" if quick else "thorough", work)
    return grader.explained(positions, maker)


def replay(
    rules: Rules,
    setup: Setup,
    secret: str | Sequence[str] | None = None,
    guesses: Iterable[str] = (),
    rows: Iterable[tuple[str, Feedbacks]] = (),
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
) -> Replay:
    """Play a game again. The arguments are those of `review`."""
    texts, own = as_list(guesses, MAX_GUESSES - 1, "guesses"), by_board(rules, rows, setup.boards)
    if texts and own[0]:
        raise OptionError("give the rows or the guesses, and not both")
    if texts and secret is None and not setup.is_adversarial:
        if setup.boards > 1:
            raise OptionError("on several boards, bare guesses need --secret or a grid of squares")
        secret = texts[-1]
    texts = texts or [guess for guess, _ in max(own, key=len)]
    secrets = [] if secret is None else each_secret(rules, secret, setup.boards)
    start = elsewhere(rules, setup, [*secrets, *texts], weights, exclude)
    codes = list(numbered("row" if own[0] else "guess", start.rules.encode_guess, texts))
    maker: Codemaker | None = hidden(start, secrets) if secrets else None
    if own[0]:
        positions = _from_rows(start, own, codes, maker)
    else:
        positions = [start]
        for guess in codes:
            positions.append(played_on(positions[-1], maker or Adversary(), guess))
    if maker is None and not (last := positions[-1]).open:
        maker = Secrets(tuple(board.rows[-1][0] for board in last))
    if maker and start[0].belief.excluded.intersection(maker.revealed(start)):
        message = "--exclude rules out the secret, so it counts only once nothing else fits"
        warnings.warn(message, PegwiseWarning, stacklevel=3)
    if any(board.is_widened for board in positions[-1]):
        message = "the secret is not a listed answer, so the last rows count rarer words too"
        warnings.warn(message, PegwiseWarning, stacklevel=3)
    return Replay(positions, Adversary() if setup.is_adversarial else maker)


def _from_rows(
    start: Boards, own: Sequence[Written], guesses: Sequence[int], maker: Codemaker | None
) -> list[Boards]:
    """Return the positions of rows that must fit each other, and any secrets that are given."""
    rules, positions = start.rules, [start]

    def play(index: int) -> None:
        before, guess = positions[-1], guesses[index]
        require_playable(before, guess)
        feedbacks = [rules.encode_feedback(rows[index][1]) for rows in own if rows[index:]]
        if maker and (true := maker.answer(before, guess)).feedbacks != feedbacks:
            raise ContradictionError(f"that secret gives {rules.decode(guess)} {true.written()}")
        given = iter(feedbacks)

        def fitting(board: Situation) -> Situation:
            with suppress(ContradictionError):
                if board.solved:
                    return board
                if (later := board.after((guess, next(given)), verify=False)).count:
                    return later
            raise ContradictionError("no secret fits it and the rows before; assist finds the slip")

        positions.append(Boards(list(by_number(fitting, before))))

    list(numbered("row", play, range(len(guesses))))
    return positions


def hidden(start: Boards, secrets: list[str]) -> Secrets:
    """Read the secrets of a game that was played elsewhere, where they may be any allowed word."""
    rules = start.rules
    read = rules.encode_guess if start[0].belief.given else rules.encode_secret
    return Secrets(tuple(by_number(read, secrets)))


def require_playable(boards: Boards, guess: int) -> None:
    """Refuse a guess that a real game would not have taken."""
    if not boards.open:
        raise IllegalGuessError("the game is already won; no guess can follow")
    if len(boards.rows) >= MAX_GUESSES - 2:
        raise IllegalGuessError(f"only {MAX_GUESSES - 2} guesses of a game are graded")
    boards.rules.require_legal(boards.rows, guess)


def played_on(boards: Boards, maker: Codemaker, guess: int) -> Boards:
    """Play a guess. One that the real game takes for a secret is graded as that secret."""
    secrets = maker.codes if isinstance(maker, Secrets) else ()
    guess = next((code for code in secrets if boards.rules.stands_for(guess, code)), guess)
    require_playable(boards, guess)
    return maker.answer(boards, guess)
