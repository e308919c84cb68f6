"""Help with a game that is played elsewhere: what is left, what to play, or what went wrong."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import IllegalGuessError, LimitError, UnreadableError, whole_number
from ..games.base import MAX_GUESSES, Feedback, Game, as_pair
from ..strategies.plan import make_plan
from ..strategies.position import Position
from ..strategies.ranking import Suggestion, rank
from .repairs import Evidence, Given, Repair, find_conflict, find_repairs
from .widening import allowing, widened

CANDIDATES_SHOWN = 12


class Advice(NamedTuple):
    """What `assist` found."""

    remaining: int | None
    """The secrets that fit; None if none was found within the search's budget, and yet some may."""
    exact: bool
    """False if the counts are estimates, and the repairs or the conflict perhaps not the best."""
    candidates: list[str]
    """The first few of the secrets that were found."""
    suggestions: list[Suggestion]
    solved: bool
    widened: bool
    """True if no listed answer fits, so that every allowed guess was taken for one."""
    repairs: list[Repair]
    """If nothing fits: each change to one row's feedback that mends that, likeliest first."""
    conflict: list[int]
    """If no repair does: a smallest set of rows, from 1, that no secret fits."""


def assist(
    game: Game,
    rows: Iterable[tuple[str, str | Feedback]] = (),
    *,
    strategy: str = "auto",
    top: int = 5,
    candidates: int = CANDIDATES_SHOWN,
) -> Advice:
    """Return advice after rows of (guess, feedback). Rows that no secret fits are no error here."""
    plan, top = make_plan(strategy), whole_number("top", top, 0, 1 << 20)
    game, given = _read(game, list(rows))
    evidence, is_wider = Evidence(game, given), False
    if evidence.conflicts(evidence.everything):
        wider = widened(game)
        if wider is None or Evidence(wider, given).conflicts(evidence.everything):
            repairs, exact = find_repairs(evidence)
            conflict, smallest = ([], True) if repairs else find_conflict(evidence)
            return Advice(0, exact and smallest, [], [], False, False, repairs, conflict)
        game, is_wider = wider, True

    position = Position(game)
    for guess, feedback in given:
        position = position.after_row((guess, game.encode_feedback(feedback)), verify=False)
    suggests = top > 0 and not position.solved and position.count is not None
    return Advice(
        remaining=position.count,
        exact=position.exact,
        candidates=position.candidates(candidates),
        suggestions=rank(position, plan, top, varied=True) if suggests else [],
        solved=position.solved,
        widened=is_wider,
        repairs=[],
        conflict=[],
    )


def _read(game: Game, rows: list[tuple[str, str | Feedback]]) -> tuple[Game, list[Given]]:
    if len(rows) >= MAX_GUESSES:
        raise LimitError(f"a game may have at most {MAX_GUESSES} guesses")
    feedbacks = []
    for number, row in enumerate(rows, 1):
        try:
            guess, feedback = as_pair(row)
            feedbacks.append(game.read_feedback(feedback))
            game.encode_guess(guess)
        except (UnreadableError, IllegalGuessError) as error:
            if isinstance(error, UnreadableError) or game.kind != "words":
                raise type(error)(f"row {number}: {error}") from None
    game = allowing(game, [guess for guess, _ in rows])
    guesses = [game.encode_guess(guess) for guess, _ in rows]
    return game, list(map(Given, guesses, feedbacks))
