"""What a code breaker believes before the first row, from the options that say so."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from ..errors import LimitError, OptionError
from ..games.dictionary import built_in_words, dictionary_for, is_built_in
from ..games.rules import Rules
from ..games.weights import CodeSource, Weights, WeightSource, weights_for
from .memory import MAX_LISTED
from .prior import Prior
from .situation import Situation


def start_with(rules: Rules, weights: WeightSource | None, exclude: CodeSource | None) -> Situation:
    """Return the start of a game whose secrets have these weights, and are not these."""
    from .sources import excluded_codes, numbers_by_code  # Advice alone reads no file.

    if rules.guesses.size > MAX_LISTED:
        raise LimitError(
            f"--{'exclude' if weights is None else 'weights'} is for games of up to"
            f" {MAX_LISTED:,} codes, not for {rules}"
        )
    numbers = None if weights is None else numbers_by_code(rules, weights)
    excluded = frozenset() if exclude is None else excluded_codes(rules, exclude)
    if len(excluded) >= rules.secrets.size and excluded.issuperset(rules.secrets):
        raise OptionError("--exclude rules out every secret")
    return _start(rules, numbers, excluded)


def widened(start: Situation) -> Situation | None:
    """Return the start of the game in which any guess may be the secret, if there is one."""
    wider = start.rules.widened()
    return None if wider is None else _start(wider, start.prior.numbers, start.prior.excluded)


def with_dictionary(start: Situation, built_in: Rules) -> Situation:
    """Return the start of a real game of the built-in word game, whose guesses are in `start`."""
    wider, prior = _believed(start.rules, built_in)
    return Situation(wider, prior=prior._replace(excluded=start.prior.excluded))


@lru_cache(8)
def _believed(rules: Rules, built_in: Rules) -> tuple[Rules, Prior]:
    dictionary, wider = dictionary_for(built_in), rules.widened()
    assert dictionary
    assert wider
    values = [dictionary.weights.get(wider.decode(code), 1) for code in wider.guesses]
    return wider, Prior(Weights(wider, values), is_estimate=True)


@lru_cache(8)
def familiar_in(rules: Rules, original: Rules) -> frozenset[int] | None:
    """Return the guesses that advice may suggest, if `original` is the built-in word game.

    The codes are those of `rules`, which may allow more words than that.
    """
    if not is_built_in(original):
        return None
    familiar = set(built_in_words("familiar"))
    return frozenset(code for code in rules.guesses if rules.decode(code) in familiar)


def _start(
    rules: Rules, numbers: Mapping[int, Fraction] | None, excluded: frozenset[int]
) -> Situation:
    weights = None if numbers is None else weights_for(rules, numbers)
    return Situation(rules, prior=Prior(weights, numbers, excluded))
