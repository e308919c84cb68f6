"""The service's routes over HTTP, each with the models of its request and its reply."""

import asyncio
import re
from contextlib import nullcontext
from inspect import Parameter, Signature
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from ...games.game import Game
from ..service import duels, solo
from ..service.context import Context, Question, Reply
from ..service.errors import RefusedError
from ..service.routes import ALONE, DUELS, Route
from . import models
from .store import Store
from .thinker import Thinker

MODELS: dict[Route, tuple[type[BaseModel] | None, type]] = {
    solo.describe_board: (models.Rules, models.Board),
    solo.read_table: (models.File, models.Readings),
    solo.new_game: (models.NewGame, models.GameView),
    solo.get_game: (None, models.GameView),
    solo.guess: (models.Guess, models.GameView),
    solo.resign: (None, models.GameView),
    solo.count: (None, models.Count),
    solo.hint: (None, models.Hint),
    solo.review: (None, models.Review),
    solo.rematch: (None, models.GameView),
    solo.new_puzzle: (models.NewPuzzle, models.Link),
    solo.try_puzzle: (None, models.GameView),
    solo.advise: (models.Question, models.Answer),
    solo.review_rows: (models.Grading, models.Review),
    solo.read_rows: (models.Pasting, models.Grids),
    solo.score: (models.Scoring, models.Scores),
    duels.new_duel: (models.NewDuel, models.DuelView),
    duels.join: (models.Joining, models.DuelView),
    duels.invite_again: (None, models.DuelView),
    duels.get_duel: (None, models.DuelView),
    duels.guess_in_duel: (models.DuelGuess, models.DuelView),
    duels.resign_round: (models.Resignation, models.DuelView),
    duels.hide: (models.Hiding, models.DuelView),
}
NEED_NO_STORE = (
    solo.describe_board,
    solo.read_table,
    solo.advise,
    solo.review_rows,
    solo.read_rows,
    solo.score,
)
MAY_LACK_A_BODY = (solo.describe_board, solo.new_game, duels.resign_round)


class Host:
    """Answers requests from one database, with one set of the engine's processes."""

    def __init__(self, store: Store, thinker: Thinker, usual_game: Game) -> None:
        self._store, self._thinker, self._context = store, thinker, Context(store, usual_game)

    async def answer(self, request: Request, route: Route, fields: dict[str, Any]) -> Reply:
        """Run a route, and then any work that it leaves to the engine."""
        reply = await run_in_threadpool(self._run, route, fields)
        return await self._think(request, reply) if isinstance(reply, Question) else reply

    def _run(self, route: Route, fields: dict[str, Any]) -> Reply | Question:
        if "game" in fields:  # A game may take a moment to make, and no one else should wait.
            self._context.game_for(**{name: fields[name] for name in models.Rules.model_fields})
        with nullcontext() if route in NEED_NO_STORE else self._store.transaction():
            return route(self._context, **fields)

    async def _think(self, request: Request, question: Question) -> Reply:
        """The engine works only as long as the client waits for it."""

        async def until_gone() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        function, game, arguments = question
        work = asyncio.create_task(self._thinker.run(function, game, **arguments))
        gone = asyncio.create_task(until_gone())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            is_dropped = work.cancel()
        if is_dropped:
            raise RefusedError("the client has gone")
        return work.result()


def router() -> APIRouter:
    """Return all the routes. They need a `Host` in the application's state."""
    made = APIRouter()
    for address, route in (ALONE | DUELS).items():
        method, path = address.split()
        made.add_api_route(
            f"/{path}",
            _endpoint(route, re.findall(r"{(\w+)}", path)),
            methods=[method],
            name=route.__name__,
            description=route.__doc__,
            response_model=MODELS[route][1],
        )
    return made


def _endpoint(route: Route, names: list[str]) -> Any:
    """Return a function whose signature tells FastAPI what to read from a request."""

    async def endpoint(request: Request, body: BaseModel | None = None, **named: Any) -> Reply:
        host: Host = request.app.state.host
        return await host.answer(request, route, named | (body.model_dump() if body else {}))

    def taking(name: str, kind: object, default: object = Parameter.empty) -> Parameter:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)

    parameters = [taking("request", Request), *(taking(name, str) for name in names)]
    if model := MODELS[route][0]:
        is_optional = route in MAY_LACK_A_BODY
        parameters.append(
            taking("body", model | None, None) if is_optional else taking("body", model)
        )
    if route is solo.review:
        parameters.append(taking("row", int | None, None))
    endpoint.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return endpoint
