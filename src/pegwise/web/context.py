"""What every route works with."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request

from ..errors import OptionError
from ..games import catalog
from ..games.game import Game, rules_of
from .errors import RefusedError
from .models import Rules
from .store import Store
from .thinker import Thinker

Result = TypeVar("Result")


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


async def think(
    request: Request, function: Callable[..., Result], game: Game, **arguments: Any
) -> Result:
    """Have the engine call a function, for as long as the client waits for it."""

    async def until_gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    thinker = (await _context(request)).thinker
    work = asyncio.create_task(thinker.run(function, game, **arguments))
    gone = asyncio.create_task(until_gone())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        is_dropped = work.cancel()
    if is_dropped:
        raise RefusedError("the client has gone")
    return work.result()
