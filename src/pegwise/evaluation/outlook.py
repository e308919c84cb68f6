"""What advice assumes: the game's own secrets in a match, and more of a game played elsewhere."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..errors import OptionError, quoted
from ..games.rules import Rules
from ..positions.situation import Situation
from ..positions.start import start_of
from .aim import Aim

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

RowLimit: TypeAlias = int | str | None
"""The guesses that a game allows: a number, `usual` for the game's own, or None or `none`."""


class Outlook(NamedTuple):
    """Two starts of one game, with the same codes."""

    listed: Situation
    """With the listed secrets, which are the ones that are counted."""
    dictionary: Situation | None = None
    """With every word and how likely it is, if the game has that."""
    familiar: frozenset[int] | None = None
    """The guesses that may be suggested, unless all may."""

    @classmethod
    def own(cls, start: Situation) -> "Outlook":
        """Return the outlook on a match of our own, whose secret is one of the listed ones."""
        return cls(start, familiar=_familiar(start.rules, start.rules))

    @property
    def believed(self) -> Situation:
        """The start that advice reasons from."""
        return self.dictionary or self.listed

    def aim(self, rows: int | None, *, is_demand: bool = False) -> Aim:
        """Return the aim of advice in a game of so many rows."""
        return Aim(rows, is_demand, self.believed.prior.weights, self.familiar)

    def widened(self) -> "Outlook | None":
        """Return the outlook in which every guess is a listed secret, if that is another."""
        from ..positions.beliefs import widened

        wider = widened(self.listed)
        return None if wider is None else self._replace(listed=wider)


def elsewhere(
    rules: Rules,
    played: Iterable[str],
    weights: "WeightSource | None",
    exclude: "CodeSource | None",
) -> Outlook:
    """Return the outlook on a real game, whose lists may be wider than ours."""
    if not rules.has_word_lists or weights is not None:
        listed = start_of(rules.allowing(played), weights, exclude)
        return Outlook(listed, familiar=_familiar(listed.rules, rules))
    from ..games.dictionary import dictionary_for
    from ..positions.beliefs import with_dictionary

    dictionary = dictionary_for(rules)
    listed = start_of((dictionary.rules if dictionary else rules).allowing(played), None, exclude)
    believed = with_dictionary(listed, rules) if dictionary else None
    return Outlook(listed, believed, _familiar(listed.rules, rules))


def _familiar(rules: Rules, original: Rules) -> frozenset[int] | None:
    if not rules.has_word_lists:
        return None
    from ..positions.beliefs import familiar_in

    return familiar_in(rules, original)


def rows_allowed(usual: int | None, rows: RowLimit) -> int | None:
    """Return a number of rows, which `make_plan` then checks."""
    if not isinstance(rows, str):
        return rows
    if rows.isdecimal() and len(rows) < 9:
        return int(rows)
    if rows.lower() not in ("usual", "none"):
        raise OptionError(f"max guesses must be a number or none, not {quoted(rows)}")
    return usual if rows.lower() == "usual" else None
