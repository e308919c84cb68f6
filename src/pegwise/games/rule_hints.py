"""What to type, when a game shows a letter that a column's rule cannot give."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil

from ..errors import OptionError
from ..reading.cells import as_listed
from . import measures
from .comparisons import Cells, Column

MOST_IN_A_HINT = 12
DATE_FORMS = ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%b %d, %Y", "%B %d, %Y")


def hint_for(
    letter: str, heading: str, cells: Cells, rule: str, others: Mapping[str, Cells]
) -> str:
    """Name a rule under which some guess gets the letter, if there is a likely one."""
    values = list(filter(None, dict.fromkeys(cells)))
    has_numbers = 2 * len(measures.any_numbers(values)) > len(values)
    if letter == "y" and has_numbers and not any("," in value for value in values):
        near = "" if rule.startswith("near") else hint_for("u", heading, cells, rule, others)
        return f"write u or d for a number that is close{f'; {near}' * bool(near)}"
    for other in _likely_rules(letter, values, has_numbers, rule, list(others)):
        with suppress(OptionError):
            marks = Column(cells, other, others).marks
            if any(ord(letter) in marks(secret) for secret in range(len(cells))):
                option = f"--column {shlex.quote(f'{heading}={other}')}"
                if not other.startswith("order"):
                    return f"if the game does, use {option}"
                some = f" (it has {len(values):,})" * (len(values) > MOST_IN_A_HINT)
                return f"list all its values{some}, and SORT them, the lowest first, in {option}"
    return ""


def _likely_rules(
    letter: str, values: Sequence[str], has_numbers: bool, rule: str, others: Sequence[str]
) -> Iterator[str]:
    if letter in "hl":
        readable = (f for f in DATE_FORMS if len(measures.written_dates(values, f)) == len(values))
        yield from (f"date:{form}" for form in readable)
        yield "number" if has_numbers else f"order:{as_listed(values[:MOST_IN_A_HINT])}"
    elif letter in "ud":
        numbers = sorted(set(measures.any_numbers(values).values()))
        gap = ceil(min((high - low for low, high in pairwise(numbers)), default=1))
        green = re.fullmatch(r"within:([\d.]+)", rule)
        yield f"near:{ceil(float(green[1])) + gap},{green[1]}" if green else f"near:{gap}"
    elif letter == "y":
        signs = Counter(re.findall(r"[^\w\s'()]", "".join(values))).most_common(MOST_IN_A_HINT)
        yield from ("list" if sign == "," else f"list:{sign}" for sign, _ in signs)
        yield from (*(f"swap:{other}" for other in others), "list: ")
    else:
        yield "text"
