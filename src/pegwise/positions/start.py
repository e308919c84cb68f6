"""The start of a game. What reads weights loads only for them, for a quick start."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..errors import LimitError, OptionError
from ..games.rules import Rules
from ..games.setup import Setup
from .belief import Belief
from .boards import Boards
from .memory import MAX_LISTED
from .situation import Situation

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource


def start_of(
    rules: Rules, weights: "WeightSource | None", exclude: "CodeSource | None"
) -> Situation:
    """Return the start of a game whose secrets have these weights, and are not these."""
    if weights is None and exclude is None:
        return Situation(rules)
    from ..games.weights import weights_for
    from .sources import excluded_codes, numbers_by_code

    if rules.guesses.size > MAX_LISTED:
        raise LimitError(
            f"--{'exclude' if weights is None else 'weights'} is for games of up to"
            f" {MAX_LISTED:,} codes, not for {rules}"
        )
    numbers = None if weights is None else numbers_by_code(rules, weights)
    excluded = frozenset() if exclude is None else excluded_codes(rules, exclude)
    if len(excluded) >= rules.secrets.size and excluded.issuperset(rules.secrets):
        raise OptionError("--exclude rules out every secret")
    whole = None if numbers is None else weights_for(rules, numbers)
    return Situation(rules, belief=Belief(whole, numbers, excluded))


def elsewhere(
    rules: Rules,
    setup: Setup,
    played: Iterable[str],
    weights: "WeightSource | None",
    exclude: "CodeSource | None",
    *,
    listed_first: bool = False,
) -> Boards:
    """Return the start of a real game, whose lists may be wider than ours.

    The built-in word game begins with its whole dictionary, unless it is `listed_first`. So is the
    adversary's, who counts the answers.
    """
    from ..games.dictionary import dictionary_for

    dictionary = dictionary_for(rules) if weights is None else None
    known = (dictionary.rules if dictionary else rules).allowing(played)
    start = start_of(known, weights, exclude).doubting(rules)
    is_wide = dictionary and not (listed_first or setup.is_adversarial)
    return Boards.starting((is_wide and start.widened()) or start, setup)
