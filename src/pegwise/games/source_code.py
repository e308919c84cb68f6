"""Finding a list of quoted words in source code, where most clones of Wordle keep theirs."""

import json
import re
from collections.abc import Iterator

from ..arguments import as_text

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


def find_lists(text: str) -> list[tuple[int, int]]:
    """Return where each list of strings starts and ends. Those in comments do not count."""
    return [found.span(1) for found in re.finditer(f"{_REMARK}|({_LIST})", text) if found.lastindex]


def strings_of(text: str, start: int, end: int) -> Iterator[str]:
    """Yield the strings of one such list."""
    for found in re.compile(f"({_STRING})|{_REMARK}").finditer(text, start, end):
        if quoted := found[1]:
            string = quoted[1:-1].strip()
            yield _unescaped(string) if "\\" in string else string


def _unescaped(string: str) -> str:
    try:
        return as_text(json.loads(f'"{string}"')).strip()
    except ValueError:
        return string
