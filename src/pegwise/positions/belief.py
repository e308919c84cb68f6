"""Which secrets a game may have, and how likely each is.

Advice, repairs, reviews and their counts all rest on one belief, which depends on the rows alone.
It gives way in two steps when no secret fits them: first the secrets that the user ruled out count
again, and then, in a word game that is played elsewhere, every allowed guess does.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..games.rules import Rules

if TYPE_CHECKING:
    from fractions import Fraction

    from ..games.weights import Weights


class Belief(NamedTuple):
    """By default, each of the game's secrets is as likely as any other, and there is no other."""

    weights: "Weights | None" = None
    numbers: "Mapping[int, Fraction] | None" = None
    """The weights as a user gave them, by code."""
    excluded: frozenset[int] = frozenset()
    given: Rules | None = None
    """If the real game may have more answers than its list: that game, as the user gave it."""
    listed: frozenset[int] | None = None
    """Once every guess may be the secret: those that are listed answers."""
    is_estimate: bool = False
    """Whether the secrets and their weights are only our dictionary's idea of a real game."""
    is_adversarial: bool = False
    """Whether there is no secret yet, and the codemaker keeps the largest part."""

    def widened(self, rules: Rules) -> "tuple[Rules, Belief] | None":
        """Return the game, with the same codes, in which every guess may be the secret.

        Their weights are the user's, or else in the built-in word game the dictionary's.
        """
        if self.given is None or (wider := _widened(rules)) is None:
            return None
        from ..games.weights import weights_for

        weights = weights_for(wider, self.numbers) if self.numbers else _usual(wider, self.given)
        is_estimate = bool(weights and not self.numbers)
        return wider, self._replace(
            weights=weights, listed=frozenset(rules.secrets), is_estimate=is_estimate
        )

    def familiar(self, rules: Rules) -> frozenset[int] | None:
        """Return the guesses that advice may suggest, unless all may."""
        return _familiar(rules, self.given or rules) if rules.has_word_lists else None


PLAIN = Belief()


@lru_cache(8)
def _widened(rules: Rules) -> Rules | None:
    return rules.widened()


@lru_cache(8)
def _usual(wider: Rules, given: Rules) -> "Weights | None":
    from ..games.dictionary import dictionary_for
    from ..games.weights import Weights

    if not (dictionary := dictionary_for(given)):
        return None
    return Weights(wider, [dictionary.weights.get(wider.decode(code), 1) for code in wider.guesses])


@lru_cache(8)
def _familiar(rules: Rules, given: Rules) -> frozenset[int] | None:
    from ..games.dictionary import built_in_words, is_built_in

    if not is_built_in(given):
        return None
    familiar = set(built_in_words("familiar"))
    return frozenset(code for code in rules.guesses if rules.decode(code) in familiar)
