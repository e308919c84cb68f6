"""What is known of the real game behind `--game wordle`: more words, and how likely each is."""

import os
from functools import cache, lru_cache
from typing import NamedTuple

from .rules import Rules


class Dictionary(NamedTuple):
    """docs/words.md says how it is made."""

    rules: Rules
    """The built-in game, with all the dictionary's words as guesses."""
    weights: dict[str, int]
    familiar: list[str]
    """The words that people know, and that the real game very likely accepts."""


@lru_cache(8)
def dictionary_for(rules: Rules) -> Dictionary | None:
    """Return the dictionary, if these are the rules of the built-in word game in any mode."""
    if not rules.has_word_lists or len(rules.secrets) != len(built_in_words("answers")):
        return None
    lists = {name: built_in_words(name) for name in ("answers", "guesses")}
    if rules.to_json() != {"kind": "words", "mode": rules.mode, **lists}:
        return None
    from .wordle import Wordle

    assert isinstance(rules, Wordle)
    words, numbers = built_in_words("weights")[::2], built_in_words("weights")[1::2]
    wider = Wordle(lists["answers"], words, rules.spelling, rules.mode)
    return Dictionary(
        wider, dict(zip(words, map(int, numbers), strict=True)), built_in_words("familiar")
    )


@cache
def built_in_words(name: str) -> list[str]:
    """Return what one of our own lists holds."""
    with open(os.path.join(os.path.dirname(__file__), "english", f"{name}.txt"), "rb") as file:
        return file.read().decode().split()
