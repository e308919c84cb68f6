"""The start of a game. What reads weights loads only for them, for a quick start."""

from typing import TYPE_CHECKING

from ..games.rules import Rules
from .situation import Situation

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource


def start_of(
    rules: Rules, weights: "WeightSource | None", exclude: "CodeSource | None"
) -> Situation:
    """Return the situation before the first row."""
    if weights is None and exclude is None:
        return Situation(rules)
    from .beliefs import start_with

    return start_with(rules, weights, exclude)
