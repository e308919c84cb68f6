"""What a host gives the routes, and what it gets back from those that need the engine."""

import hashlib
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeAlias

from ...arguments import as_list
from ...errors import LimitError, OptionError
from ...games import catalog
from ...games.dictionary import for_players
from ...games.game import Game, Items, game_of, rules_of, setup_of, with_setup
from ...games.item_sources import from_text

Record: TypeAlias = Mapping[str, Any]
"""A stored game, puzzle or duel. Its `rules` are the key of a game's JSON."""
Reply: TypeAlias = dict[str, Any]

MAX_SENT_ITEMS, MAX_SENT_CHARACTERS = 1500, 200_000


class Store(Protocol):
    """Tables of records. A host makes all that one route does a single transaction."""

    def __hash__(self) -> int: ...

    def find(self, table: str, **columns: object) -> list[Record]:
        """Return the records that have these values."""

    def insert(self, table: str, **columns: object) -> str:
        """Add a record, and return its new id."""

    def update(self, table: str, key: str, **columns: object) -> None:
        """Change a record."""

    def rules_id(self, game: Game) -> str:
        """Store a game's rules, if they are new, and return their key."""

    def game(self, rules_id: str) -> Game:
        """Return the game with this key."""


class Question(NamedTuple):
    """Slow work that is left to do. The reply is `function(game, **arguments)`."""

    function: Callable[..., Reply]
    game: Game
    arguments: dict[str, Any]


class Context(NamedTuple):
    """A host's records, and the game that it opens with."""

    store: Store
    usual_game: Game

    def game_for(
        self,
        game: str | None = None,
        mode: str | None = None,
        repeats: str | None = None,
        items: str | None = None,
        boards: int | None = None,
        headings: Sequence[str] | None = None,
        column: Mapping[str, str] | None = None,
        codemaker: str | None = None,
        answers: Sequence[str] | None = None,
    ) -> Game:
        """Return the game that a request asks for, with its setup. It never names a file."""
        if items is not None and (game, repeats, answers) != (None, None, None):
            raise OptionError(
                "items make a game of their own, so leave out game, repeats and answers"
            )
        if items is not None:
            chosen = _items(items, tuple(headings or ()), tuple((column or {}).items()), mode)
        elif headings or column:
            raise OptionError("headings and column are for items")
        else:
            listed = None if answers is None else tuple(as_list(answers, MAX_SENT_ITEMS, "answers"))
            chosen = _game(self.usual_game, game, mode, repeats, listed)
        return with_setup(chosen, setup_of(chosen, boards, codemaker))


@lru_cache(16)
def _items(
    text: str, headings: Sequence[str], column: Sequence[tuple[str, str]], mode: str | None
) -> Game:
    if len(text) > MAX_SENT_CHARACTERS:
        raise LimitError(f"the items may have at most {MAX_SENT_CHARACTERS:,} characters")
    rules = from_text(text, list(headings), dict(column), mode or "normal", most=MAX_SENT_ITEMS)
    return game_of(rules, Items)


@lru_cache(64)
def _game(
    usual: Game,
    name: str | None,
    mode: str | None,
    repeats: str | None,
    answers: Sequence[str] | None,
) -> Game:
    if name is not None or answers is not None:
        return for_players(catalog.game(name, mode=mode, repeats=repeats, answers=answers))
    if mode and mode != usual.mode and rules_of(usual).has_fixed_mode:
        raise OptionError(f"this server's table can be played only in {usual.mode} mode")
    changes = {key: value for key, value in (("mode", mode), ("repeats", repeats)) if value}
    changed = catalog.from_json(rules_of(usual).to_json() | changes) if changes else usual
    return for_players(with_setup(changed, setup_of(usual)))


def new_id() -> str:
    """Return 128 random bits as text."""
    return secrets.token_urlsafe(16)


@lru_cache(64)
def stored_rules(game: Game) -> tuple[str, str]:
    """Return a game's key and JSON. That holds its word lists, so it outlives a change to ours."""
    text = json.dumps(rules_of(game).to_json())
    return hashlib.sha256(text.encode()).hexdigest(), text


@lru_cache(64)
def game_from(rules: str) -> Game:
    """Return the game of some JSON that was stored."""
    return catalog.from_json(json.loads(rules))
