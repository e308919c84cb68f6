"""Help with a game of several boards that is played elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..arguments import whole_number
from ..errors import PegwiseError
from ..evaluation.aim import Aim
from ..evaluation.outlook import Outlook
from ..games.rules import Feedback
from ..play.advice import Advice, Reading, read_rows
from ..positions.situation import Situation
from ..resources import memory_budget
from .player import Move

MOST_SUGGESTIONS = 100


@dataclass(frozen=True, kw_only=True)
class BoardsSuggestion:
    """A guess for all the boards."""

    guess: str
    fits: list[int]
    """The boards, from 1, whose secret it could be."""
    proven: bool
    """Whether no legal guess is better for the aim that was given."""
    expected: float | None
    """The mean length of the whole game, with the best play that was found after it."""
    sampled: bool
    """Whether that is an estimate from random games."""
    win_chance: float | None
    """Of winning every board within the rows. None if it is not known."""


@dataclass(frozen=True, kw_only=True)
class BoardsAdvice:
    """What `assist` found for several boards."""

    boards: list[Advice]
    """For each board on its own, with no suggestions. One that nothing fits has its repairs."""
    suggestions: list[BoardsSuggestion] = field(default_factory=list)
    solved: bool = False


def advise(
    outlook: Outlook,
    rows: Sequence[Sequence[tuple[str, str | Feedback]]],
    aim: Aim,
    top: int,
    shown: int | None,
) -> BoardsAdvice:
    """Return advice after the rows of each board."""
    top, readings, known = whole_number("top", top, 0, MOST_SUGGESTIONS), [], dict[str, Reading]()
    for number, own in enumerate(rows, 1):
        try:
            if (key := repr(own)) not in known:
                known[key] = read_rows(outlook, own, shown)
        except PegwiseError as error:
            raise type(error)(f"board {number}, {error}") from None
        readings.append(known[key])
    boards = [reading.advice for reading in readings]
    still_open = {n: each.believed for n, each in enumerate(readings, 1) if not each.advice.solved}
    if not (top and still_open and all(board.remaining for board in boards)):
        return BoardsAdvice(boards=boards, solved=not still_open)
    return BoardsAdvice(boards=boards, suggestions=suggest(still_open, aim, top))


def suggest(boards: dict[int, Situation], aim: Aim, top: int) -> list[BoardsSuggestion]:
    """Return the best guesses for the open boards, which are given by their numbers."""
    move = Move(situations := list(boards.values()), aim, memory_budget(None))
    guesses = list(islice(move.guesses(), top))
    return [
        BoardsSuggestion(
            guess=situations[0].rules.decode(guess),
            fits=[number for number, situation in boards.items() if situation.fits(guess)],
            proven=move.is_proven and guess == move.guess,
            expected=value and value.guesses,
            sampled=bool(value and value.is_sampled),
            win_chance=value and value.win_chance,
        )
        for guess, value in zip(guesses, move.values(guesses), strict=True)
    ]
