"""The rules by which a column of items is compared, and the one table of them.

A rule takes a column's cells and its own argument. It returns a function from the secret's cell to
letters, each with the guesses that get it, as `lanes`. The first letter that has a guess holds for
it, and the guesses that are left get b.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import lcm
from typing import NamedTuple, TypeAlias

from ..errors import OptionError, quoted
from ..reading.cells import listed
from . import measures
from .listed import lanes
from .measures import Numbers, fold

Cells: TypeAlias = Sequence[str]
Letters: TypeAlias = list[tuple[str, int]]
Comparison: TypeAlias = Callable[[str], Letters]

LETTERS = "bhludyg"
_NOTATION = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())


def _sharing(cells: Cells, traits_of: Callable[[str], Iterable[Hashable]]) -> Callable[[str], int]:
    """Return a function from a cell to the items whose cell has any of its traits."""
    holders, traits = defaultdict[Hashable, list[int]](list), cache(lambda c: tuple(traits_of(c)))
    for item, cell in enumerate(cells):
        for trait in traits(cell):
            holders[trait].append(item)
    return lambda cell: lanes((i for trait in traits(cell) for i in holders[trait]), len(cells))


class _Scale:
    """The items whose cell has a number, by their order. Numbers are made whole, for speed."""

    def __init__(self, cells: Cells, numbers: Numbers) -> None:
        if not numbers:
            raise OptionError(f"that rule can read none of its cells, such as {quoted(max(cells))}")
        self._unit = lcm(*(number.denominator for number in numbers.values()))
        self._of = {cell: int(number * self._unit) for cell, number in numbers.items()}
        self._steps = sorted(set(self._of.values()))
        holders = defaultdict[int | None, list[int]](list)
        for item, cell in enumerate(cells):
            holders[self._of.get(cell)].append(item)
        each = (lanes(holders[step], len(cells)) for step in self._steps)
        self._below = list(accumulate(each, initial=0))

    def compare(self, cell: str, slack: Fraction | int = 0) -> Letters:
        """Return g for the guesses within `slack` of a cell, and h or l for the others."""
        value, reach = self._of[cell], int(slack * self._unit)
        low, high = (
            bisect_left(self._steps, value - reach),
            bisect_right(self._steps, value + reach),
        )
        return [("h", self._below[low]), ("g", self._below[high]), ("l", self._below[-1])]


def _text(cells: Cells, _: str = "") -> Comparison:
    same = _sharing(cells, lambda cell: [fold(cell)])
    return lambda cell: [("g", same(cell))]


def _values(cell: str, mark: str) -> frozenset[str]:
    return frozenset(filter(None, map(fold, cell.split(mark))))


def _list(cells: Cells, mark: str) -> Comparison:
    same = _sharing(cells, lambda cell: [_values(cell, mark or ",")])
    some = _sharing(cells, lambda cell: _values(cell, mark or ","))
    return lambda cell: [("g", same(cell)), ("y", some(cell))]


def _ordered(cells: Cells, numbers: Numbers, slack: str = "0") -> Comparison:
    """A cell that has no number is compared as text."""
    scale, text, reach = _Scale(cells, numbers), _text(cells), _reach(slack)
    return lambda cell: scale.compare(cell, reach(numbers[cell])) if cell in numbers else text(cell)


def _reach(slack: str) -> Callable[[Fraction], Fraction]:
    """Return how far `3` or `10%` reaches from the secret's number."""
    if not (found := re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]{1,18})?) ?(%?)", slack.strip())):
        raise OptionError(f"write a distance such as 2, 0.5 or 10%, not {quoted(slack)}")
    size = Fraction(found[1])
    return lambda number: abs(number) * size / 100 if found[2] else size


def _ranks(cells: Collection[str], order: str) -> Numbers:
    places = {fold(value): Fraction(place) for place, value in enumerate(listed(order))}
    return {cell: places[fold(cell)] for cell in cells if fold(cell) in places}


def _numbers(cells: Collection[str], lowest: str) -> Numbers:
    """Return the numbers, and below them all the values that are listed, such as Unknown."""
    numbers, ranks = measures.any_numbers(cells), _ranks(cells, lowest)
    floor = min(numbers.values(), default=0) - len(listed(lowest))
    return numbers | {cell: floor + rank for cell, rank in ranks.items()}


def _near(cells: Cells, slacks: str) -> Comparison:
    numbers, (slack, _, green) = measures.any_numbers(set(cells)), slacks.partition(",")
    exact, rough = _ordered(cells, numbers, green or "0"), _ordered(cells, numbers, slack)

    def compare(cell: str) -> Letters:
        if cell not in numbers:
            return exact(cell)
        ((_, under), same, _), (far_under, (_, close), far_over) = exact(cell), rough(cell)
        return [far_under, ("u", under), same, ("d", close), far_over]

    return compare


def _as_found(cells: Cells, _: str) -> Comparison:
    """With no rule, two numbers are ordered, and any other cells are lists."""
    if not (numbers := measures.plain_numbers(set(cells))[0]):
        return _list(cells, ",")
    same = _sharing(cells, lambda cell: [] if cell in numbers else [_values(cell, ",")])
    some = _sharing(cells, lambda cell: [fold(cell)] if cell in numbers else _values(cell, ","))
    scale = _Scale(cells, numbers)
    return lambda cell: [
        *(scale.compare(cell) if cell in numbers else [("g", same(cell))]),
        ("y", some(cell)),
    ]


class Rule(NamedTuple):
    """How its argument is written, and its function. One that orders also gives its `numbers`."""

    form: str
    compare: Callable[[Cells, str], Comparison]
    numbers: Callable[[Collection[str], str], Numbers] | None = None


def _ordering(form: str, numbers: Callable[[Collection[str], str], Numbers]) -> Rule:
    return Rule(form, lambda cells, given: _ordered(cells, numbers(set(cells), given)), numbers)


def _any(cells: Collection[str], _: str) -> Numbers:
    return measures.any_numbers(set(cells))


RULES = {
    "text": Rule("", _text),
    "list": Rule("[:MARK]", _list),
    "number": _ordering("[:LOWEST]", _numbers),
    "year": _ordering("", lambda cells, _: measures.years(cells)),
    "date": _ordering(":FORMAT", measures.written_dates),
    "order": _ordering(":A,B,C", _ranks),
    "within": Rule(":N", lambda cells, slack: _ordered(cells, _any(cells, ""), slack), _any),
    "near": Rule(":N", _near, _any),
    "swap": Rule(":OTHER", _text),  # `Column` gives it its y.
}


class Column:
    """Cells under a rule such as `near:2`, or under none. `others` has the other columns."""

    def __init__(self, cells: Cells, rule: str, others: Mapping[str, Cells]) -> None:
        name, _, argument = rule.partition(":")
        form, function, _ = RULES.get(name, Rule("", _as_found))
        if rule and name not in RULES:
            known = ", ".join(name + each.form for name, each in RULES.items())
            raise OptionError(f"there is no rule {quoted(rule)}; write one of {known}")
        if bool(argument) != bool(form) and not form.startswith("["):
            raise OptionError(f"write the rule {quoted(rule)} as {name}{form}")
        if name == "swap" and argument not in others:
            raise OptionError(f"{quoted(argument)} is not another column that the game shows")
        self.cells, self._others = cells, others[argument] if name == "swap" else None
        self._compare, self._marks = function(cells, argument), lru_cache(256)(self._marked)

    def marks(self, secret: int) -> bytes:
        """Return the letter that each item gets as the guess."""
        return self._marks(self.cells[secret], self._others[secret] if self._others else "")

    def _marked(self, cell: str, other: str) -> bytes:
        swapped = [("y", self._compare(other)[0][1])] if other else []
        settled = numbers = 0
        for letter, guesses in (*self._compare(cell), *swapped):
            numbers += ((now := settled | guesses) ^ settled) * LETTERS.index(letter)
            settled = now
        return numbers.to_bytes(len(self.cells)).translate(_NOTATION)


def rule_found(cells: Cells) -> str:
    """Return the rule that is nearest to how cells are compared under none."""
    if measures.plain_numbers(set(cells))[0]:
        return "number"
    return "list" if any("," in cell for cell in cells) else "text"
