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


@lru_cache(8)
def is_built_in(rules: Rules) -> bool:
    """Say whether a game has the built-in lists, in any mode and with any feedback."""
    if not rules.has_word_lists or len(rules.secrets) != len(built_in_words("answers")):
        return False
    lists = {name: built_in_words(name) for name in ("answers", "guesses")}
    stored = rules.to_json()
    stored.pop("feedback", None)
    return stored == {"kind": "words", "mode": rules.mode, **lists}


@lru_cache(8)
def dictionary_for(rules: Rules) -> Dictionary | None:
    """Return the dictionary, if these are the built-in lists with Wordle's feedback."""
    if rules.is_tabulated or not is_built_in(rules):
        return None
    from .wordle import Wordle

    assert isinstance(rules, Wordle)
    words, numbers = built_in_words("weights")[::2], built_in_words("weights")[1::2]
    wider = Wordle(built_in_words("answers"), words, rules.spelling, rules.mode)
    return Dictionary(wider, dict(zip(words, map(int, numbers), strict=True)))


@cache
def built_in_words(name: str) -> list[str]:
    """Return what one of our own lists holds."""
    with open(os.path.join(os.path.dirname(__file__), "english", f"{name}.txt"), "rb") as file:
        return file.read().decode().split()
