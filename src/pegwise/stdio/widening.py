"""Playing on when the answer is an allowed guess, but none of the listed answers."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

from ..errors import PegwiseWarning
from ..evaluation.outlook import Outlook
from ..games.dictionary import dictionary_for
from ..games.rules import Row
from ..positions.beliefs import familiar_in, widened, with_dictionary
from ..positions.situation import Situation
from ..search.plan import make_plan
from ..strategies.auto import Auto


def play_wider(
    here: Situation, row: Row, flags: Mapping[str, Any]
) -> tuple[Situation, Callable[[Situation], int]]:
    """Return the situation after a row with every guess as a secret, and how to play on.

    If the row fits none of those either, this raises ContradictionError. A cap can no longer be
    promised, so it plays for the best chance to keep it.
    """
    start = Situation(here.rules, prior=here.prior)
    if here.prior.numbers is None and dictionary_for(here.rules):
        start = with_dictionary(start, here.rules)
    later = (widened(start) or start).replayed([*here.rows, row])
    message = "no listed answer fits, so auto plays on with every allowed guess as an answer"
    warnings.warn(message, PegwiseWarning, stacklevel=2)
    aim = Outlook(later, familiar=familiar_in(later.rules, here.rules)).aim(flags["max_guesses"])
    auto = Auto("auto", later, make_plan(memory=flags["memory"]), aim)
    openers = list(map(here.rules.encode_guess, flags["opener"] or ()))

    def choose(situation: Situation) -> int:
        fixed = openers[len(situation.rows) : len(situation.rows) + 1]
        if fixed and not any(situation.rules.objection(row, fixed[0]) for row in situation.rows):
            return fixed[0]
        return auto.choose(situation).guess

    return later, choose
