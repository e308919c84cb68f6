"""The formats of people's files. One is chosen from the start of the text, and parsed strictly."""

import json
import re
from collections.abc import Iterable
from itertools import chain, islice, zip_longest
from typing import Any

from ..errors import UnreadableError, quoted
from . import source_code
from .cells import BLOCK, Shape, blocks
from .lines import from_lines
from .table import STUDIED_ROWS, Table

is_json = re.compile(r'\{|\[\s*+[\[{"\]]').match


def parse(text: str, shape: Shape, named: list[str], may_be_list: bool) -> Table:
    """Return the table in a text. `named` has the columns that the user asked for."""
    text = without_fences(text)
    head = text[:BLOCK].lstrip()
    if re.fullmatch(r"""\s*+\[(?:[\s,]*+(["']?)\w++\1(?=[\s,\]]))++[\s,]*+\]\s*+""", text):
        # A plain array is only split, since parsing it would keep every copy of a word.
        return Table(entries=(word[0] for word in re.finditer(r"\w+", text)))
    if is_json(head):
        return _json(text, shape)
    if source_code.is_code(head):
        lists = list(islice(source_code.lists_in(text), STUDIED_ROWS))
        table = _side_by_side(lists) if lists[1:] else Table(entries=lists[0][1])
        table.left_out.append("the source code around the list")
    elif re.match(r"[0-9]+[ \t]*\n(?s:.*?)[^\s\d/]/\w", head):  # A count, then `apple/SM po:noun`.
        lines = blocks(text.lstrip().partition("\n")[2])
        stems = (re.sub(r"(?m)(?:[/\t#]| \w\w:|^ ).*", "", part).split("\n") for part in lines)
        table = Table(entries=filter(None, map(str.strip, chain.from_iterable(stems))))
        table.left_out.append("the count and the affix flags of a Hunspell dictionary")
    else:
        table = from_lines(text, shape, named, may_be_list)
    return table


def without_fences(text: str) -> str:
    """Blank the fences of Markdown, and the comments of a program."""
    return re.sub(r"(?m)^[ \t]*+(//|```).*", "", text) if "```" in text or "//" in text else text


def json_value(text: str) -> Any:
    """Return JSON with its numbers as text. JSON Lines become an array."""
    lines, count = re.subn(r"(?<=[]}])(?=[ \t]*+\n\s*+[\[{])", ",", text)
    try:
        whole = f"[{lines}]" if count else text
        return json.loads(whole, parse_int=str, parse_float=str, object_pairs_hook=_object)
    except (json.JSONDecodeError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise UnreadableError(f"line {line}: the JSON is cut off or damaged") from None


def _json(text: str, shape: Shape) -> Table:
    """Read an array of codes, rows or records, alone or in an object; or else an object's keys."""

    def cell(value: object) -> str:
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            return " ".join(value)  # Such as the pegs of a code.
        return value.strip() if isinstance(value, str) else "" if value is None else "..."

    def row(item: Any, keys: Iterable[str] = ()) -> list[str]:
        if isinstance(item, dict):
            return [cell(item.get(key)) for key in keys or item]
        return list(map(cell, item if isinstance(item, list) and not shape(cell(item)) else [item]))

    if isinstance(value := json_value(text), dict):
        arrays = (pair for pair in value.items() if isinstance(pair[1], list))
        lists = [pair for pair in arrays if any(map(shape, chain(*map(row, pair[1][:20]))))]
        if len(lists) > 1:
            return _side_by_side([(key, map(cell, items)) for key, items in lists])
        fields = ((key, x if isinstance(x, dict) else {"value": x}) for key, x in value.items())
        value = lists[0][1] if lists else [{"word": key} | more for key, more in fields]
    keys = list(dict.fromkeys(key for item in value if isinstance(item, dict) for key in item))
    table = Table(enumerate((row(item, keys) for item in value), 1))
    table.header, table.unit = keys, "item"
    return table


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key in (key for key, item in pairs if item is not found[key] and item != found[key]):
        raise UnreadableError(f"the JSON gives {quoted(key)} two values")
    return found


def _side_by_side(lists: list[tuple[str, Iterable[str]]]) -> Table:
    """Make columns of several lists. The user must choose one."""
    rows = zip_longest(*(items for _, items in lists), fillvalue="")
    table = Table(enumerate(map(list, rows), 1))
    table.header, table.unit, table.needs_name = [name for name, _ in lists], "item", True
    return table
