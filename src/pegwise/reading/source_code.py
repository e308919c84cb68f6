"""Finding a list of quoted words in source code, where most clones of Wordle keep theirs."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..arguments import as_text
from ..errors import UnreadableError

_STRING = "|".join(rf"{quote}(?:[^{quote}\\\n]++|\\.)*+{quote}" for quote in "\"'`")
_REMARK = r"#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"\s*+(?:(?>{_REMARK})\s*+)*+"
_LIST = (
    # An opening bracket, but not that of `table["key"]` or `call("text")`,
    rf"(?:(?<![\w\])])\[|\{{|\((?={_GAP}(?:{_STRING}){_GAP},))"
    # then only strings and commas, and a closing one.
    rf"(?:{_GAP}(?:{_STRING}){_GAP}(?:,|(?=[\])}}])))++{_GAP}[\])}}]"
)
# A line such as `const words = ["...`, or such as `export default ["...`.
_DEFINITION = r"""(?mx) ^[ \t]*+ (?:
    [A-Za-z_$] [^\n="'\#]{0,200} = \s*+ (?: ["'`] | [\w .<>\[\]]{0,60} [\[({] \s*+ [\[({"'`/\#] )
    | (?: export[ ]default | return | [A-Za-z_]\w*+: ) \s*+ [\[{] \s*+ ["'`] )"""


def is_code(text: str) -> bool:
    """Say whether text defines a string or a list of them, as a program would."""
    return any(quote in text for quote in "\"'`") and re.search(_DEFINITION, text) is not None


def lists_in(text: str) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield the place and the strings of each list. Those in comments do not count."""
    found = (each for each in re.finditer(f"{_REMARK}|({_LIST})", text) if each.lastindex)
    if not (first := next(found, None)):
        raise UnreadableError("it looks like source code, but holds no whole list of quoted words")
    for each in chain([first], found):
        parts = re.compile(f"({_STRING})|{_REMARK}").finditer(text, *each.span(1))
        line = text.count("\n", 0, each.start()) + 1
        yield f"line {line}", (_unescaped(part[1][1:-1]).strip() for part in parts if part[1])


def _unescaped(string: str) -> str:
    try:
        return as_text(json.loads(f'"{string}"')) if "\\" in string else string
    except ValueError:
        return string
