"""Finding the guess in a reply of free text, such as a language model writes.

A reply that leaves any doubt has no guess. To play a word that the model only mentioned would
reward or punish a move that it did not choose.
"""

import re
from collections.abc import Iterator

from ..games.rules import Rules

LAST_CHARACTERS = 2000
"""A guess is looked for only this near the end."""

_THOUGHTS = "think|thinking|thought|reasoning|scratchpad"
_DECLARED = re.compile(
    r"""(?isx) <(?:guess|answer)> (.{0,200}?) </
    | \\boxed\s*\{ ((?:[^{}] | \{[^{}]{0,200}\}){0,200}) \}
    | ["'](?:guess|answer|move|action)["'] \s*:\s*
      ("[^"]{0,200}" | '[^']{0,200}' | \[.{0,200}?\] | \d+)"""
)
_SUGGESTED = re.compile(
    r"""(?imx) \[ (?P<bracketed>[^][]{1,200}) \] (?!\W{0,3}(?:got|gets|gave|gives|was|=|->|\u2192))
    | (?: \b(?:guess|answer|move)[*_]*: | \b(?:my|next|final|first)\ guess\ (?:is|will\ be)\b:? )
      \s* (?P<labelled>[^\n]{1,200}?) (?:[.!]\s|$)
    | \b(?:guess|try|play|pick|choose|go\ with)(?:ing)?\ (?P<named>[^\n]{1,200}?) (?:[.!]\s|$)"""
)
_is_denied = re.compile(
    r"(?i)(?:\bnot|n['\u2019]t|\bnever|\bruled? out|\bexcept)\b[ \w]{0,12}\W{0,3}$"
).search
_WRAPPING = "*_`\"'$.!\u201c\u201d \t\n"


def guess_in(rules: Rules, reply: str) -> str | None:
    """Return the text that a reply gives as its guess, which may be no legal one."""
    said = re.split(f"(?i)</(?:{_THOUGHTS})>", reply)[-1]
    said = re.split(f"(?i)<(?:{_THOUGHTS})>", said)[0][-LAST_CHARACTERS:].strip()
    if declared := _DECLARED.findall(said):
        return _bare(rules, "".join(declared[-1]))
    if rules.is_well_formed(last_line := _bare(rules, said.rpartition("\n")[2])):
        return last_line
    return next(reversed(list(_suggested(rules, said))), None)


def _suggested(rules: Rules, said: str) -> Iterator[str]:
    """Yield what stands in brackets, after a label such as `Guess:`, or after a verb like try."""
    start = 0
    while found := _SUGGESTED.search(said, start):
        kind, start = found.lastgroup or "", found.start() + 1
        text, code = found[kind], _bare(rules, found[kind])
        if _is_denied(said[: found.start()]):
            continue
        if rules.is_well_formed(code):
            # In "I will try again", again is no guess.
            is_prose = kind == "named" and text.rstrip(".!").isalpha() and not text.isupper()
            yield from [code] * (not is_prose)
        elif kind == "bracketed" and code[1:] and set(code.lower()) <= set(rules.symbols()):
            yield code  # It was meant as a guess, so an earlier one is not played in its place.


def _bare(rules: Rules, text: str) -> str:
    """Take off emphasis, quotes and TeX, unless they are a part of the code."""
    if rules.is_well_formed(text := text.strip()):
        return text
    return re.sub(r"\\[a-z]+\s*\{([^{}]*)\}|\\[, ]", r"\1", text).strip(_WRAPPING)
