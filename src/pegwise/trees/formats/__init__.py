"""The formats of tree files, one a module. A file's suffix, or its text, chooses one."""

import re

from ...errors import OptionError
from ...files import Path, label, suffix_of
from ...games.rules import Rules
from . import graphviz, json_tree, paths, text
from .base import Format

FORMATS: dict[str, Format] = {
    ".json": json_tree.JSON,
    ".dot": graphviz.GRAPHVIZ,
    ".gv": graphviz.GRAPHVIZ,
    ".txt": text.TEXT,
    ".csv": paths.CSV,
    ".tree": paths.SELBY,
}
SIGN_WITHIN = 4096
"""The characters at the start of a file that must show its format."""


def format_for_saving(path: Path, rules: Rules, *, is_partial: bool) -> Format:
    """Return the format that a name asks for. Call it before a long job, to fail early."""
    if (chosen := FORMATS.get(suffix_of(path))) is None:
        raise OptionError(
            f"cannot tell a format from the name {label(path)}:"
            f" end it in one of {', '.join(FORMATS)}, and add .gz to compress it"
        )
    if chosen.read_for and (is_partial or not rules.has_word_lists):
        raise OptionError(
            f"a {suffix_of(path)} file holds a word game from its start to every answer; use .json"
        )
    return chosen


def format_for_reading(path: Path, content: str) -> Format:
    """Return the format that a file's text shows, or else the one that it is named for, or JSON."""
    for known in FORMATS.values():
        if known.sign and re.search(known.sign, content[:SIGN_WITHIN]):
            return known
    chosen = FORMATS.get(suffix_of(path))
    return chosen if chosen and (chosen.read or chosen.read_for) else json_tree.JSON
