"""The solver on several boards. A reply has one for each open board, with slashes between them."""

import sys
from collections.abc import Mapping
from typing import Any

from ..boards.player import Move
from ..boards.rows import board_count, each_feedback, more_rows, refuse_with_boards
from ..errors import ContradictionError, ImpossibleFeedbackError, PegwiseError, UnreadableError
from ..evaluation.aim import Aim
from ..games import catalog
from ..games.game import rules_of
from ..games.rules import Row
from ..positions.beliefs import widened
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import make_plan
from .replies import InputEndedError, Replies


def solve_boards(flags: Mapping[str, Any]) -> int:
    """Play one game, with the values of the solver's options."""
    refuse_with_boards(
        **{name: flags[name] for name in ("strategy", "width", "seed", "tree", "threads")}
    )
    boards = board_count(rules := rules_of(catalog.from_flags(flags)), flags["boards"])
    start = start_of(rules, flags["weights"], flags["exclude"])
    replies, given = Replies(sys.stdin), flags["max_guesses"]
    rows = more_rows(rules.usual_rows, boards) if given is None else given
    plan = make_plan(max_guesses=rows, memory=flags["memory"])
    aim = Aim(plan.max_guesses, is_demand=False, weights=start.prior.weights)
    openers = iter(start.checked_openers(flags["opener"]))
    still_open = dict.fromkeys(range(boards), start)
    while still_open:
        if (guess := next(openers, None)) is None:
            guess = Move(list(still_open.values()), aim, plan.memory).guess
        print(rules.guess_line(guess), flush=True)
        still_open = _after_reply(replies, still_open, guess)
    return 0


def _after_reply(
    replies: Replies, boards: dict[int, Situation], guess: int
) -> dict[int, Situation]:
    while True:
        try:
            line = replies.read(prompt=f"reply for {len(boards)} open boards: ")
            texts = each_feedback(line, list(boards))
            later = {n: _after(boards[n], n + 1, guess, text) for n, text in texts}
            return {n: situation for n, situation in later.items() if not situation.solved}
        except (UnreadableError, ImpossibleFeedbackError, ContradictionError) as error:
            if not replies.interactive:
                raise type(error)(f"line {replies.line}: {error}") from None
            print(f"line {replies.line}: {error}", file=sys.stderr)
        except InputEndedError as error:
            raise InputEndedError(f"line {replies.line}: {error}") from None


def _after(here: Situation, number: int, guess: int, reply: str) -> Situation:
    try:
        return _widening(here, (guess, here.rules.encode_reply(reply.strip())))
    except PegwiseError as error:
        raise type(error)(f"board {number}: {error}") from None


def _widening(here: Situation, row: Row) -> Situation:
    """Play a row. If no listed answer fits it, every allowed guess is taken for one."""
    try:
        return here.after(row)
    except ContradictionError:
        if (wider := widened(Situation(here.rules, prior=here.prior))) is None:
            raise
        return wider.replayed([*here.rows, row])
