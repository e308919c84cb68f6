"""Finding the guess in a reply of free text, such as a language model writes.

A reply that leaves any doubt has no guess. To play a word that the model only mentioned would
reward or punish a move that it did not choose.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import PegwiseError
from ..games.rules import Rules

LAST_CHARACTERS = 2000
"""A guess is looked for only this near the end."""

_THOUGHTS = "think|thinking|thought|reasoning|analysis|scratchpad"
_OPENING = rf"(?i:<(?:{_THOUGHTS})>)|^\[THINK\](?=\s*\S)|<\|begin_of_thought\|>|\|>analysis<\|"
_CLOSING = rf"(?i:</(?:{_THOUGHTS})>)|\[/THINK\]|<\|end_of_thought\|>|\|>final<\|message\|>"
_MARKED = re.compile(
    r"""(?imx) <(?:guess|answer)> (?P<tagged>(?s:.){0,200}?) </\w+>
    | \\boxed\s*\{ (?P<boxed>(?:[^{}] | \{[^{}]{0,200}\}){0,200}) \}
    | ["'](?:(?:next_|final_)?(?:guess|answer|move)|action|word)["'] \s*:\s*
      (?P<keyed>"[^"]{0,200}" | '[^']{0,200}' | \[.{0,200}?\] | \d+)
    | (?: \b(?:guess|answer|move)[*_]*: | \b(?:my|next|final|first)\ guess\ (?:is|will\ be)\b:? )
      \s* (?P<labelled>[^\n]{1,200}?) (?:[.!]\s|$)
    | \[ (?P<bracketed>[^][]{1,200}) \]
      (?! \W{0,3} (?:got|gets|gave|gives|was|in\ brackets|is\ (?:not|out|ruled|wrong)|=|->|\u2192) )
    | \b(?:guess|try|play|pick|choose|go\ with)(?:ing)?\ (?P<named>[^\n]{1,200}?) (?:[.!]\s|$)"""
)
_FORCE = {"tagged": 2, "boxed": 2, "keyed": 2, "labelled": 2, "bracketed": 1, "named": 0, "bare": 0}
"""How plainly each kind of mark gives the guess."""
_is_aside = re.compile(
    r"(?i)(?:(?:\bnot|n['\u2019]t|\bnever|\bruled? out|\bexcept)\b[ \w]{0,12}"
    r"|\b(?:as in|such as|maybe|previous|last|alternative|backup))\W{0,3}$"
).search
_WRAPPING = "*_`\"'$.!\u201c\u201d \t\n"


class _Mark(NamedTuple):
    code: str
    kind: str
    is_conclusion: bool = False
    """It ends the reply, and is not one of a list."""


def guess_in(rules: Rules, reply: str) -> str | None:
    """Return the text that a reply gives as its guess, which may be no legal one."""
    said = re.split(_OPENING, re.split(_CLOSING, reply)[-1].strip())[0][-LAST_CHARACTERS:]
    lines = (said := re.sub(r"<\|\w+\|>", "", said).strip()).split("\n")
    marks = list(_marks(rules, said))
    alone = (_bare(rules, line) for line in (lines[-1:] if marks else lines))
    # A line such as "Sorry" or "Enjoy!" is prose, though a word game may know the word.
    marks += [
        _Mark(code, "bare")
        for code in alone
        if rules.is_well_formed(code)
        and not (rules.symbols() and re.fullmatch("[A-Z][a-z]+", code))
    ]
    if not marks:
        return None
    last = marks[-1]
    rivals = [m for m in marks if _identity(rules, m.code) != _identity(rules, last.code)]
    is_plainest = all(_FORCE[m.kind] < _FORCE[last.kind] + last.is_conclusion for m in rivals)
    return last.code if is_plainest else None


def _marks(rules: Rules, said: str) -> Iterator[_Mark]:
    """Yield what is marked as a guess, in order, unless it is denied or only an aside."""
    start = 0
    while found := _MARKED.search(said, start):
        kind, before = found.lastgroup or "", said[: found.start()]
        text, code = found[kind], _bare(rules, found[kind])
        if kind in ("tagged", "boxed", "keyed"):
            is_meant = True
        elif _is_aside(before):
            is_meant = False
        elif rules.is_well_formed(code):  # In "I will try again", again is no guess.
            is_meant = kind != "named" or text.isupper() or not text.rstrip(".!").isalpha()
        else:  # A misspelt guess keeps an earlier one from being played in its place.
            is_meant = (
                kind == "bracketed" and set(code.lower()) <= set(rules.symbols()) and len(code) > 1
            )
        start = found.end() if is_meant else found.start() + 1
        if is_meant:
            is_listed = kind in ("keyed", "named") or re.search(r"(?i)\bor\W*$", before)
            yield _Mark(code, kind, not is_listed and not said[start:].strip(_WRAPPING))


def _identity(rules: Rules, code: str) -> int | str:
    try:
        return rules.encode_guess(code)
    except PegwiseError:
        return code


def _bare(rules: Rules, text: str) -> str:
    """Take off emphasis, quotes, TeX and spacing, unless they are a part of the code."""
    if rules.is_well_formed(text := text.strip()):
        return text
    text = re.sub(r"\\[a-z]+\s*\{([^{}]*)\}|\\[, ]", r"\1", re.sub(r"\\times|\\\*", "*", text))
    text = text.strip(_WRAPPING)
    is_spelt_out = not rules.is_well_formed(text) and not re.search(r"[^\W\d]{2}", text)
    return text.replace(" ", "") if is_spelt_out else text
