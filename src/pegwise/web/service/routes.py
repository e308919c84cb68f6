"""Every route under /api. Its function takes the names in the path and the body as keywords."""

from collections.abc import Callable
from typing import TypeAlias

from . import duels, solo
from .context import Question, Reply

Route: TypeAlias = Callable[..., Reply | Question]

ALONE: dict[str, Route] = {
    "POST boards": solo.describe_board,
    "POST tables": solo.read_table,
    "POST games": solo.new_game,
    "GET games/{id}": solo.get_game,
    "POST games/{id}/guesses": solo.guess,
    "POST games/{id}/resignation": solo.resign,
    "GET games/{id}/count": solo.count,
    "GET games/{id}/hint": solo.hint,
    "GET games/{id}/review": solo.review,
    "POST games/{id}/rematch": solo.rematch,
    "POST puzzles": solo.new_puzzle,
    "POST puzzles/{id}/games": solo.try_puzzle,
    "POST advice": solo.advise,
    "POST reviews": solo.review_rows,
    "POST rows": solo.read_rows,
    "POST scores": solo.score,
}

DUELS: dict[str, Route] = {
    "POST duels": duels.new_duel,
    "POST invitations/{invite}": duels.join,
    "POST duels/{token}/invitations": duels.invite_again,
    "GET duels/{token}": duels.get_duel,
    "POST duels/{token}/guesses": duels.guess_in_duel,
    "POST duels/{token}/resignation": duels.resign_round,
    "POST duels/{token}/secrets": duels.hide,
}
