"""Routes for one player: games, puzzles, and the engine's help."""

from sqlite3 import Row as Record

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from ..games.game import Game
from ..play import advice as advising
from . import questions, rounds
from .context import Context, Server, think
from .errors import ConflictError
from .models import (
    Answer,
    Board,
    Count,
    GameView,
    Guess,
    Hint,
    Link,
    NewGame,
    NewPuzzle,
    Question,
    Review,
    Rules,
    Scores,
    Scoring,
)
from .store import Store

router = APIRouter()


def _record(store: Store, key: str) -> Record:
    return store.one("games", "id = ? AND duel IS NULL", key)


def _shown(store: Store, record: Record) -> GameView:
    return GameView(id=record["id"], **dict(rounds.show(store, record)))


def _view(store: Store, key: str) -> GameView:
    return _shown(store, _record(store, key))


def _snapshot(server: Context, key: str) -> tuple[Game, GameView]:
    with server.store.transaction():
        record = _record(server.store, key)
        return server.store.game(record["rules"]), _shown(server.store, record)


async def _advise(server: Context, request: Request, key: str, top: int) -> advising.Advice:
    game, view = await run_in_threadpool(_snapshot, server, key)
    rows = [(move.guess, move.feedback) for move in view.moves]
    return await think(request, advising.hint, game, rows=rows, max_guesses=view.rows, top=top)


@router.post("/boards")
def describe_board(server: Server, rules: Rules | None = None) -> Board:
    """Describe a game without starting one."""
    return rounds.board_of(server.game_for(rules or Rules.model_validate({})))


@router.post("/games")
def new_game(server: Server, body: NewGame | None = None) -> GameView:
    """Start a game."""
    body, store = body or NewGame.model_validate({}), server.store
    game = server.game_for(body)
    with store.transaction():
        columns = rounds.columns_for(store, game, body.rows, body.secret, body.seed)
        return _view(store, store.insert("games", **columns))


@router.get("/games/{id}")
def get_game(server: Server, id: str) -> GameView:
    """Return a game."""
    return _snapshot(server, id)[1]


@router.post("/games/{id}/guesses")
def guess(server: Server, id: str, body: Guess) -> GameView:
    """Play a guess."""
    with server.store.transaction():
        rounds.play(server.store, _record(server.store, id), body)
        return _view(server.store, id)


@router.post("/games/{id}/resignation")
def resign(server: Server, id: str) -> GameView:
    """Give up."""
    with server.store.transaction():
        rounds.give_up(server.store, _record(server.store, id))
        return _view(server.store, id)


@router.get("/games/{id}/count")
async def count(server: Server, request: Request, id: str) -> Count:
    """Count the secrets that fit."""
    advice = await _advise(server, request, id, top=0)
    return Count(remaining=advice.remaining, exact=advice.exact)


@router.get("/games/{id}/hint")
async def hint(server: Server, request: Request, id: str) -> Hint:
    """Suggest a guess. It is worked out from the rows alone."""
    advice = await _advise(server, request, id, top=1)
    if not advice.suggestions:
        raise ConflictError("there is no hint for this position")
    best = advice.suggestions[0]
    return Hint(
        remaining=advice.remaining,
        exact=advice.exact,
        guess=best.guess,
        proven=best.proven,
        win_chance=best.win_chance,
    )


@router.get("/games/{id}/review")
async def review(server: Server, request: Request, id: str) -> Review:
    """Grade a game that is over."""
    game, view = await run_in_threadpool(_snapshot, server, id)
    if view.secret is None:
        raise ConflictError("the game is not over yet")
    played = {"secret": view.secret, "guesses": [move.guess for move in view.moves]}
    return Review(moves=await think(request, questions.lessons, game, **played, rows=view.rows))


@router.post("/games/{id}/rematch")
def rematch(server: Server, id: str) -> GameView:
    """Start another game with the same rules and rows."""
    with (store := server.store).transaction():
        record = _record(store, id)
        columns = rounds.columns_for(store, store.game(record["rules"]), record["rows"], None)
        return _view(store, store.insert("games", **columns))


@router.post("/puzzles")
def new_puzzle(server: Server, body: NewPuzzle) -> Link:
    """Hide a secret that many may each try to find."""
    game, store = server.game_for(body), server.store
    with store.transaction():
        columns = rounds.columns_for(store, game, body.rows, body.secret)
        return Link(id=store.insert("puzzles", **columns))


@router.post("/puzzles/{id}/games")
def try_puzzle(server: Server, id: str) -> GameView:
    """Start a game against a puzzle's secret."""
    with (store := server.store).transaction():
        puzzle = store.one("puzzles", "id = ?", id)
        store.update("puzzles", id)
        columns = {name: puzzle[name] for name in ("rules", "rows", "secret")}
        return _view(store, store.insert("games", **columns))


@router.post("/advice")
async def advise(server: Server, request: Request, body: Question) -> Answer:
    """Say what to play after rows from elsewhere, or find the mistake in them."""
    game = await run_in_threadpool(server.game_for, body)
    rows = [(move.guess, move.feedback) for move in body.moves]
    advice = await think(request, advising.assist, game, rows=rows, top=body.top)
    best = next(iter(advice.suggestions), None)
    return Answer(
        **vars(advice),
        board=rounds.board_of(game),
        guess=best.guess if best else None,
        proven=bool(best and best.proven),
        win_chance=best.win_chance if best else None,
    )


@router.post("/scores")
async def score(server: Server, request: Request, body: Scoring) -> Scores:
    """Give the true feedback of guesses from elsewhere, once their secret is known."""
    game = await run_in_threadpool(server.game_for, body)
    played = {"secret": body.secret, "guesses": body.guesses}
    return Scores(feedbacks=await think(request, questions.scores, game, **played))
