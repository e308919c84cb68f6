"""What is believed of the secrets before the first row."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fractions import Fraction

    from ..games.weights import Weights


class Prior(NamedTuple):
    """How likely each secret is, and which are ruled out."""

    weights: "Weights | None" = None
    numbers: "Mapping[int, Fraction] | None" = None
    """The weights as a user gave them, by code."""
    excluded: frozenset[int] = frozenset()
    is_estimate: bool = False
    """Whether the secrets and their weights are only our dictionary's idea of a real game."""


NO_PRIOR = Prior()
