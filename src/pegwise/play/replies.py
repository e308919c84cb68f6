"""Finding the guess in a reply of free text, such as a language model writes."""

import re

from ..games.rules import Rules

LAST_CHARACTERS = 2000
"""A guess is looked for only this near the end."""

_MARKED = re.compile(
    r"(?is)<(?:guess|answer)>(.{1,200}?)</|\[([^][]{1,200})\]|\\boxed\{([^{}]{1,200})\}"
)


def marked_guess(rules: Rules, reply: str) -> str | None:
    """Return the last code that stands in brackets, in a tag `guess` or `answer`, or in a box."""
    marked = ("".join(groups).strip() for groups in _MARKED.findall(reply[-LAST_CHARACTERS:]))
    return next(filter(rules.is_well_formed, reversed(list(marked))), None)


def guess_in(rules: Rules, reply: str) -> str:
    """Return a marked code, else the code that the reply ends with, else the reply's end."""
    if marked := marked_guess(rules, reply):
        return marked
    words = reply[-LAST_CHARACTERS:].split()
    endings = (" ".join(words[-count:]) for count in range(min(len(words), 12), 0, -1))
    bare = (each for ending in endings for each in (ending, ending.strip("*`\"'.!")))
    return next(filter(rules.is_well_formed, bare), " ".join(words[-12:]))
