"""Single moves for a language model: prompts, and a reward that needs no rollout."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import numpy as np

from ..arguments import as_flag, whole_number
from ..errors import OptionError, UnreadableError, quoted
from ..games import catalog
from ..games.game import Game, rules_of, setup_of
from ..positions.boards import Boards
from .episode import Episode
from .setting import Setting
from .wording import as_reply, described, read_reply, rows_left, told

MAX_PROMPTS = 1_000_000
MOST_REPEATS = 1000
"""After so many positions in a row that it had already, a game is taken to have no others."""


def prompts(
    game: Game | str | None, count: int, *, seed: int = 0, chat: bool = False, **options: Any
) -> list[dict[str, Any]]:
    """Return positions of games in progress, all different if the game has so many.

    The options are an environment's. With `chat`, each prompt is a list of one message.
    """
    count, chat = whole_number("the count", count, 0, MAX_PROMPTS), as_flag("chat", chat)
    setting = _setting(name := _written(game, options))
    rules, rng = setting.rules, np.random.default_rng(whole_number("the seed", seed, 0, 1 << 64))

    def line(episode: Episode) -> dict[str, Any]:
        rows, step = episode.boards.rows, episode.step
        assert step
        text = "\n".join([intro, "", *(told(rules, *row) for row in rows), rows_left(episode)])
        return {
            "prompt": [{"role": "user", "content": text}] if chat else text,
            "best": as_reply(rules, step.choice.guess),
            "game": name,
            "history": json.dumps(
                [[g, str(f)] for g, f in rules.history(rows)], ensure_ascii=False
            ),
            "rows_left": setting.rows - len(rows),
            "remaining": episode.boards.remaining,
            "exact": setting.grader(0).grade(step, step.choice.guess).exact,
        }

    intro = described(setting)
    return list(map(line, islice(_different(_positions(setting, rng)), count)))


def regret_reward(
    prompts: Sequence[Any], completions: Sequence[Any], **columns: Any
) -> list[float]:
    """Return minus the regret of each reply, given the columns `game` and `history` of `prompts`.

    A reply is text or a list of messages. One with no legal guess wastes a row.
    """
    del prompts
    if not {"game", "history"} <= columns.keys():
        raise OptionError("regret_reward needs the columns game and history that prompts gives")
    if not len(completions) == len(columns["game"]) == len(columns["history"]):
        raise OptionError("give a game and a history for each completion")
    if not all(isinstance(cell, str) for cell in (*columns["game"], *columns["history"])):
        raise OptionError("a game and a history are texts, as prompts gives them")
    episodes = map(_episode, columns["game"], columns["history"])
    return [
        0.0 - episode.regret_of(read_reply(episode, _text_of(completion))[0])
        for episode, completion in zip(episodes, completions, strict=True)
    ]


def _positions(setting: Setting, rng: np.random.Generator) -> Iterator[Episode]:
    """Play game after game. A guess is the best one, a secret that fits, or any that is legal."""
    rules = setting.rules
    while True:
        episode = Episode.begun(setting, rules.secrets[int(setting.draw(rng, 1)[0])])
        while episode.best is not None:
            yield episode
            board = episode.boards[0]
            legal = rules.guesses if rules.mode == "normal" else board.state.guesses or ()
            pool = ([episode.best], board.sample.secrets, legal)[rng.integers(3)]
            episode = episode.after(pool[int(rng.integers(len(pool)))])[0]


def _different(episodes: Iterator[Episode]) -> Iterator[Episode]:
    seen, repeats = set[object](), 0
    for episode in episodes:
        repeats = repeats + 1 if episode.moves in seen else 0
        if repeats > MOST_REPEATS:
            yield from chain([episode], episodes)
        elif not repeats:
            seen.add(episode.moves)
            yield episode


def _written(game: Game | str | None, options: dict[str, Any]) -> str:
    """Return all that makes the game, so that any process can grade its rows."""
    if isinstance(game, str) and not options:
        return game
    if game is None or isinstance(game, str):
        return json.dumps({"game": game, **options}, default=_plain)
    own = {"codemaker": (setup := setup_of(game)).codemaker, "boards": setup.boards}
    own["rows"] = setup.match_rows(rules := rules_of(game))
    return json.dumps({"rules": rules.to_json(), **own, **options}, default=_plain)


def _plain(value: object) -> str:
    if not isinstance(value, os.PathLike):
        raise OptionError(
            f"an option must be text, a number, a list or a dict; not {quoted(value)}"
        )
    return str(os.fspath(value))


@lru_cache(8)
def _setting(written: str) -> Setting:
    options = json.loads(written) if written.startswith("{") else {"game": written}
    if "rules" in options:
        options["game"] = catalog.from_json(options.pop("rules"))
    if options.setdefault("reward", "regret") != "regret":
        raise OptionError("prompts are graded by regret, and take no other reward")
    return Setting(**options)


@lru_cache(1024)  # A trainer asks about each prompt many times.
def _episode(game: str, history: str) -> Episode:
    setting = _setting(game)
    rules, board = setting.rules, setting.start
    for guess, feedback in json.loads(history):
        board = board.after((rules.encode_guess(guess), rules.encode_feedback(feedback)))
    boards, maker = Boards([board]), setting.codemaker(board.sample.secrets[0])
    return Episode(setting, maker, board.rows, boards, setting.grader(0).step(boards))


def _text_of(completion: object) -> str:
    """Return a reply, or the text of the last message that the model wrote."""
    if isinstance(completion, list | tuple) and all(isinstance(m, Mapping) for m in completion):
        own = [m for m in completion if m.get("role", "assistant") == "assistant"]
        completion = (own and own[-1].get("content")) or ""
        if isinstance(completion, list):
            return "\n".join(part["text"] for part in completion if part.get("type") == "text")
    if not isinstance(completion, str):
        raise UnreadableError(f"expected a reply or its messages, not {quoted(completion)}")
    return completion
