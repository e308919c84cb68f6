"""Two players. Each has a token that allows only their own moves, and no hints.

Player 0 sets the odd rounds, and player 1 the even ones. The invitation is not a token: it yields
one, once, so the host, who sent it, cannot use it to see the other's side. The host may replace a
guest who has lost their token, but not while that guest's secret is hidden.
"""

import hmac
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ...games.dictionary import for_players
from . import rounds
from .context import Context, Record, Reply, Store, new_id
from .errors import ConflictError
from .solo import hidden_by_a_friend


class _Seat(NamedTuple):
    """One player's side of a duel."""

    duel: Record
    player: int
    games: list[Record]

    def sets(self, round_number: int) -> bool:
        return (round_number - 1) % 2 == self.player

    def role(self, round_number: int) -> str:
        return "setter" if self.sets(round_number) else "breaker"


def _seat(store: Store, token: str) -> _Seat:
    hosted = store.find("duels", token0=token)
    duel = hosted[0] if hosted else rounds.one(store, "duels", token1=token)
    games = sorted(store.find("games", duel=duel["id"]), key=itemgetter("round"))
    return _Seat(duel, int(not hosted), games)


def _game_to_break(store: Store, token: str, round_number: int | None) -> Record:
    seat = _seat(store, token)
    number = round_number or len(seat.games)
    if number > len(seat.games) or seat.sets(number):
        raise ConflictError(f"round {number} is not yours to break")
    store.update("duels", seat.duel["id"])
    return seat.games[number - 1]


@lru_cache(1024)  # Both players ask for all rounds twice a second, and only the last one changes.
def _scored(store: Store, game: Record, role: str) -> Reply:
    sheet = rounds.sheet_of(store, game)
    return {
        "role": role,
        "moves": rounds.moves_of(sheet.boards),
        "status": sheet.status,
        "secret": game["secret"],
        "points": {"won": len(sheet.boards.rows), "lost": sheet.allowed + 1, "playing": 0}[
            sheet.status
        ],
    }


def get_duel(context: Context, token: str) -> Reply:
    """Return the duel as this player may see it."""
    seat = _seat(store := context.store, token)
    played = [_scored(store, game, seat.role(game["round"])) for game in seat.games]
    scores = [sum(past["points"] for past in played[setter::2]) for setter in (0, 1)]
    you, other = (
        {"name": seat.duel[f"name{n}"], "score": scores[n]} for n in (seat.player, 1 - seat.player)
    )
    return {
        "token": token,
        "invite": seat.duel["invite"] if seat.duel["token1"] is None else None,
        "you": you,
        "other": other,
        "round": len(seat.games),
        "role": seat.role(len(seat.games)),
        "game": rounds.show(store, seat.games[-1], to_setter=seat.sets(len(seat.games))),
        "is_host": seat.player == 0,
        "earlier": played[:-1],
    }


def new_duel(context: Context, name: str, **puzzle: Any) -> Reply:
    """Start a duel by hiding its first secret."""
    columns, token = hidden_by_a_friend(context, **puzzle), new_id()
    duel = context.store.insert("duels", invite=new_id(), token0=token, name0=name)
    context.store.insert("games", duel=duel, round=1, **columns)
    return get_duel(context, token)


def join(context: Context, invite: str, name: str, key: str | None) -> Reply:
    """Take the second seat."""
    token = hmac.digest((key or new_id()).encode(), invite.encode(), "sha256").hex()[:32]
    duel = rounds.one(context.store, "duels", invite=invite)
    if duel["token1"] is None:
        context.store.update("duels", duel["id"], token1=token, name1=name)
    elif duel["token1"] != token:
        raise ConflictError("this invitation has been used")
    return get_duel(context, token)


def invite_again(context: Context, token: str) -> Reply:
    """Free the second seat, as the host. Its token stops working; the rounds and scores stay."""
    seat = _seat(store := context.store, token)
    if seat.player != 0:
        raise ConflictError("only the player who started the duel can invite")
    if seat.duel["token1"] is not None:
        is_playing = rounds.sheet_of(store, seat.games[-1]).status == "playing"
        if is_playing and not seat.sets(len(seat.games)):
            raise ConflictError("finish this round first, as the invitation would show its code")
        store.update("duels", seat.duel["id"], invite=new_id(), token1=None)
    return get_duel(context, token)


def guess_in_duel(
    context: Context, token: str, guess: str, row: int | None, round: int | None
) -> Reply:
    """Play a guess, as the breaker."""
    rounds.play(context.store, _game_to_break(context.store, token, round), guess, row)
    return get_duel(context, token)


def resign_round(context: Context, token: str, round: int | None = None) -> Reply:
    """Give up the round, as the breaker."""
    rounds.give_up(context.store, _game_to_break(context.store, token, round))
    return get_duel(context, token)


def hide(context: Context, token: str, secret: str, round: int) -> Reply:
    """Start the next round, as the player who broke the last."""
    seat = _seat(store := context.store, token)
    last = seat.games[-1]
    if not seat.sets(round):
        raise ConflictError(f"round {round} is not yours to set")
    game = for_players(store.game(last["rules"]), is_chosen=True)
    columns = rounds.columns_for(store, game, last["rows"], secret)
    if round == last["round"] + 1 and rounds.sheet_of(store, last).status != "playing":
        store.update("duels", seat.duel["id"])  # First, or it might be dropped to make room.
        store.insert("games", duel=seat.duel["id"], round=round, **columns)
    elif (round, columns["secret"]) != (last["round"], last["secret"]):
        raise ConflictError(f"round {round} cannot start now")
    return get_duel(context, token)
