"""What every route works with."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from ..errors import OptionError
from ..games import catalog
from ..games.game import Game, rules_of
from .models import Rules
from .store import Store
from .thinker import Thinker


class Context(NamedTuple):
    """The server's parts."""

    store: Store
    thinker: Thinker
    usual_game: Game

    def game_for(self, rules: Rules) -> Game:
        """Return the game that a request asks for. It can give a name, and never a file."""
        return _game(self.usual_game, rules.game, rules.mode, rules.repeats)


@lru_cache(64)
def _game(usual: Game, name: str | None, mode: str | None, repeats: str | None) -> Game:
    if name is not None:
        return catalog.game(name, mode=mode, repeats=repeats)
    # A table has columns for its secrets, or in strict mode for all guesses, so they may not fit.
    if (
        usual.kind == "table"
        and mode
        and mode != usual.mode
        and len(usual.guesses) > len(usual.secrets)
    ):
        raise OptionError(f"this server's table can be played only in {usual.mode} mode")
    changes = {key: value for key, value in (("mode", mode), ("repeats", repeats)) if value}
    return catalog.from_json(rules_of(usual).to_json() | changes) if changes else usual


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]
