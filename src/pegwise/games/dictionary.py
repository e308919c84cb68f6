"""What is known of the real game behind `--game wordle`: more words, and how likely each is."""

import os
from functools import cache, lru_cache
from typing import NamedTuple

from .game import Game, Words, game_of, rules_of, setup_of, with_setup
from .rules import Rules

_PLAIN_KEYS = frozenset(("kind", "mode", "answers", "guesses", "feedback"))


class Dictionary(NamedTuple):
    """docs/words.md says how it is made."""

    rules: Rules
    """The built-in game, with all the dictionary's words as guesses."""
    weights: dict[str, int]


@lru_cache(8)
def is_built_in(rules: Rules) -> bool:
    """Say whether a game has our guesses or the dictionary's, in any mode and with any feedback."""
    ours = (
        (built_in_words("guesses"), built_in_words("weights")[::2]) if rules.has_word_lists else ()
    )
    if not any(len(words) == rules.guesses.size for words in ours):
        return False
    stored = rules.to_json()
    return stored["guesses"] in ours and stored.keys() <= _PLAIN_KEYS


@lru_cache(8)
def dictionary_for(rules: Rules) -> Dictionary | None:
    """Return the dictionary, if these are the built-in lists with Wordle's feedback."""
    if rules.is_tabulated or not is_built_in(rules):
        return None
    if rules.to_json()["answers"] != (answers := built_in_words("answers")):
        return None
    words, numbers = built_in_words("weights")[::2], built_in_words("weights")[1::2]
    wider = _with_all_words(answers, rules.mode)
    return Dictionary(wider, dict(zip(words, map(int, numbers), strict=True)))


@lru_cache(8)
def for_players(game: Game, *, is_chosen: bool = False) -> Game:
    """Return the game that people play in place of the built-in word game, and any other as it is.

    They may guess any word of the dictionary. A secret that `is_chosen` by a friend may be any
    familiar word.
    """
    if (rules := rules_of(game)).is_tabulated or not is_built_in(rules):
        return game
    answers = built_in_words("answers")
    chosen = sorted({*answers, *built_in_words("familiar")})
    if list(game.secrets) not in (answers, chosen):
        return game
    wider = _with_all_words(chosen if is_chosen else answers, game.mode)
    return with_setup(game_of(wider, Words), setup_of(game))


def _with_all_words(answers: list[str], mode: str) -> Rules:
    from .letters import Spelling
    from .wordle import Wordle

    return Wordle(answers, built_in_words("weights")[::2], Spelling(), mode)


@cache
def built_in_words(name: str) -> list[str]:
    """Return what one of our own lists holds."""
    with open(os.path.join(os.path.dirname(__file__), "english", f"{name}.txt"), "rb") as file:
        return file.read().decode().split()
