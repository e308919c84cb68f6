"""Routes for two players. Each has a token that allows only their own moves, and no hints.

Player 0 sets the odd rounds, and player 1 the even ones. The invitation is not a token: it yields
one, once, so the host, who sent it, cannot use it to see the other's side. The host may replace a
guest who has lost their token, but not while that guest's secret is hidden.
"""

import hmac
from functools import lru_cache
from sqlite3 import Row as Record
from typing import Literal, NamedTuple

from fastapi import APIRouter

from . import rounds
from .context import Server
from .errors import ConflictError
from .models import DuelGuess, DuelView, Hiding, Joining, NewDuel, PastRound, Player, Resignation
from .store import Store, new_id

router = APIRouter()


class _Seat(NamedTuple):
    """One player's side of a duel."""

    duel: Record
    player: int
    games: list[Record]

    def sets(self, round_number: int) -> bool:
        return (round_number - 1) % 2 == self.player

    def role(self, round_number: int) -> Literal["setter", "breaker"]:
        return "setter" if self.sets(round_number) else "breaker"


def _seat(store: Store, token: str) -> _Seat:
    duel = store.one("duels", "token0 = ? OR token1 = ?", token, token)
    games = store.select("games", "duel = ? ORDER BY round", duel["id"])
    return _Seat(duel, int(token != duel["token0"]), games)


def _game_to_break(store: Store, token: str, round_number: int | None) -> Record:
    seat = _seat(store, token)
    number = round_number or len(seat.games)
    if number > len(seat.games) or seat.sets(number):
        raise ConflictError(f"round {number} is not yours to break")
    store.update("duels", seat.duel["id"])
    return seat.games[number - 1]


@lru_cache(1024)  # Both players ask for all rounds twice a second, and only the last one changes.
def _scored(store: Store, game: Record, role: Literal["setter", "breaker"]) -> PastRound:
    sheet = rounds.sheet_of(store, game)
    return PastRound(
        role=role,
        moves=rounds.moves_of(sheet),
        status=sheet.status,
        secret=game["secret"],
        points={"won": len(sheet.guesses), "lost": sheet.allowed + 1, "playing": 0}[sheet.status],
    )


def _view(store: Store, token: str) -> DuelView:
    seat = _seat(store, token)
    played = [_scored(store, game, seat.role(game["round"])) for game in seat.games]
    scores = [sum(past.points for past in played[setter::2]) for setter in (0, 1)]
    you, other = (
        Player(name=seat.duel[f"name{n}"], score=scores[n]) for n in (seat.player, 1 - seat.player)
    )
    return DuelView(
        token=token,
        invite=seat.duel["invite"] if seat.duel["token1"] is None else None,
        you=you,
        other=other,
        round=len(seat.games),
        role=seat.role(len(seat.games)),
        game=rounds.show(store, seat.games[-1], to_setter=seat.sets(len(seat.games))),
        is_host=seat.player == 0,
        earlier=played[:-1],
    )


@router.post("/duels")
def new_duel(server: Server, body: NewDuel) -> DuelView:
    """Start a duel by hiding its first secret."""
    game, token = server.game_for(body), new_id()
    with (store := server.store).transaction():
        duel = store.insert("duels", invite=new_id(), token0=token, name0=body.name)
        columns = rounds.columns_for(store, game, body.rows, body.secret)
        store.insert("games", duel=duel, round=1, **columns)
        return _view(store, token)


@router.post("/invitations/{invite}")
def join(server: Server, invite: str, body: Joining) -> DuelView:
    """Take the second seat."""
    token = hmac.digest((body.key or new_id()).encode(), invite.encode(), "sha256").hex()[:32]
    with (store := server.store).transaction():
        duel = store.one("duels", "invite = ?", invite)
        if duel["token1"] is None:
            store.update("duels", duel["id"], token1=token, name1=body.name)
        elif duel["token1"] != token:
            raise ConflictError("this invitation has been used")
        return _view(store, token)


@router.post("/duels/{token}/invitations")
def invite_again(server: Server, token: str) -> DuelView:
    """Free the second seat, as the host. Its token stops working; the rounds and scores stay."""
    with (store := server.store).transaction():
        seat = _seat(store, token)
        if seat.player != 0:
            raise ConflictError("only the player who started the duel can invite")
        if seat.duel["token1"] is not None:
            is_playing = rounds.sheet_of(store, seat.games[-1]).status == "playing"
            if is_playing and not seat.sets(len(seat.games)):
                raise ConflictError(
                    "finish this round first, as the invitation would show its code"
                )
            store.update("duels", seat.duel["id"], invite=new_id(), token1=None)
        return _view(store, token)


@router.get("/duels/{token}")
def get_duel(server: Server, token: str) -> DuelView:
    """Return the duel as this player may see it."""
    with server.store.transaction():
        return _view(server.store, token)


@router.post("/duels/{token}/guesses")
def guess_in_duel(server: Server, token: str, body: DuelGuess) -> DuelView:
    """Play a guess, as the breaker."""
    with (store := server.store).transaction():
        rounds.play(store, _game_to_break(store, token, body.round), body)
        return _view(store, token)


@router.post("/duels/{token}/resignation")
def resign_round(server: Server, token: str, body: Resignation | None = None) -> DuelView:
    """Give up the round, as the breaker."""
    with (store := server.store).transaction():
        rounds.give_up(store, _game_to_break(store, token, body.round if body else None))
        return _view(store, token)


@router.post("/duels/{token}/secrets")
def hide(server: Server, token: str, body: Hiding) -> DuelView:
    """Start the next round, as the player who broke the last."""
    with (store := server.store).transaction():
        seat = _seat(store, token)
        last = seat.games[-1]
        if not seat.sets(body.round):
            raise ConflictError(f"round {body.round} is not yours to set")
        columns = rounds.columns_for(store, store.game(last["rules"]), last["rows"], body.secret)
        if body.round == last["round"] + 1 and rounds.sheet_of(store, last).status != "playing":
            store.update("duels", seat.duel["id"])  # First, or it might be dropped to make room.
            store.insert("games", duel=seat.duel["id"], round=body.round, **columns)
        elif (body.round, columns["secret"]) != (last["round"], last["secret"]):
            raise ConflictError(f"round {body.round} cannot start now")
        return _view(store, token)
