"""The rules by which a column of items is compared, and the one table of them.

A rule takes a column's cells and its own argument. It returns a function from the secret's cell to
letters, each with the guesses that get it, as `lanes`. The first letter that has a guess holds for
it, and the guesses that are left get b.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import ceil, lcm
from typing import TypeAlias

from ..errors import OptionError, quoted
from ..reading.cells import as_listed, listed
from . import measures
from .listed import lanes
from .measures import Numbers, fold

Cells: TypeAlias = Sequence[str]
Letters: TypeAlias = list[tuple[str, int]]
Comparison: TypeAlias = Callable[[str], Letters]

MOST_IN_A_HINT = 12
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
            raise OptionError("it has no such values, or mixes their units")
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


def ranks(cells: Cells, order: str) -> Numbers:
    """Return the place in `order` of each cell that has one."""
    places = {fold(value): Fraction(place) for place, value in enumerate(listed(order))}
    return {cell: places[fold(cell)] for cell in set(cells) if fold(cell) in places}


def _near(cells: Cells, slack: str) -> Comparison:
    numbers = measures.any_numbers(set(cells))
    exact, rough = _ordered(cells, numbers), _ordered(cells, numbers, slack)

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


RULES: dict[str, tuple[str, Callable[[Cells, str], Comparison]]] = {
    "text": ("", _text),
    "list": ("[:MARK]", _list),
    "number": ("", lambda cells, _: _ordered(cells, measures.any_numbers(set(cells)))),
    "year": ("", lambda cells, _: _ordered(cells, measures.years(set(cells)))),
    "order": (":A,B,C", lambda cells, order: _ordered(cells, ranks(cells, order))),
    "within": (":N", lambda cells, n: _ordered(cells, measures.any_numbers(set(cells)), n)),
    "near": (":N", _near),
    "swap": (":OTHER", _text),
}
"""Each rule's argument, and its function. `Column` gives `swap` its y."""


class Column:
    """Cells under a rule such as `near:2`, or under none. `others` has the other columns."""

    def __init__(self, cells: Cells, rule: str, others: Mapping[str, Cells]) -> None:
        name, _, argument = rule.partition(":")
        form, function = RULES.get(name, ("", _as_found))
        if rule and name not in RULES:
            known = ", ".join(name + form for name, (form, _) in RULES.items())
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


def rule_giving(letter: str, cells: Cells, others: Mapping[str, Cells]) -> str | None:
    """Return a likely rule under which some guess gets a letter."""
    for rule in _rules_to_try(cells, letter, list(others)):
        with suppress(OptionError):
            marks = Column(cells, rule, others).marks
            if any(ord(letter) in marks(secret) for secret in range(len(cells))):
                return rule
    return None


def _rules_to_try(cells: Cells, letter: str, others: Sequence[str]) -> Iterator[str]:
    values = list(filter(None, dict.fromkeys(cells)))
    if letter in "hl":
        yield from ("number", f"order:{as_listed(values[:MOST_IN_A_HINT])}")
    elif letter in "ud":
        numbers = sorted(set(measures.any_numbers(values).values()))
        gaps = (high - low for low, high in pairwise(numbers))
        yield f"near:{ceil(min(gaps, default=1))}"
    elif letter == "y":
        signs = Counter(re.findall(r"[^\w\s'()]", "".join(values))).most_common(MOST_IN_A_HINT)
        yield from ("list" if sign == "," else f"list:{sign}" for sign, _ in signs)
        yield from (*(f"swap:{other}" for other in others), "list: ")
    else:
        yield "text"
