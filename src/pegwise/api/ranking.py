"""Guesses by their exact total."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..arguments import as_list, whole_number
from ..engine.interface import NEVER, weight_of
from ..errors import OptionError
from ..games.game import Game
from ..jobs.scheduler import run
from ..positions.memory import MAX_LISTED, require_room
from ..positions.situation import Situation
from ..search.growth import grow
from ..search.plan import Progress, make_plan
from ..search.ranking import ranked
from ..search.solution import searching
from .position import Position, as_position, situation_of

if TYPE_CHECKING:
    from ..files import Path
    from ..games.weights import CodeSource, WeightSource


@dataclass(frozen=True, kw_only=True)
class RankedGuess:
    """The best play that starts with a guess. The figures are None if it cannot keep the cap."""

    guess: str
    total: int | None = None
    average: float | None = None
    weighted_average: float | None = None
    """With weights this is what is least, and `total` is that of one tree that reaches it."""


def rank(
    game: Game | Position,
    top: int | None = None,
    *,
    among: Iterable[str] | None = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: "Path | None" = None,
    scheduler: str | None = None,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
) -> list[RankedGuess]:
    """Return the `top` best guesses, or all, by the exact total of the best play after each.

    It ranks the guesses in `among`, or else all legal ones, with symmetric copies listed once.
    Ties go to the lowest code. The other options are those of `build`.
    """
    most = None if top is None else whole_number("top", top, 1, 1 << 62)
    plan = make_plan(
        max_guesses=max_guesses,
        threads=threads,
        memory=memory,
        progress=progress,
        checkpoint=checkpoint,
        scheduler=scheduler,
    )._replace(objective="rank")
    start = situation_of(as_position(game, weights, exclude))
    require_room(start.rules, plan.asked_memory)
    chosen, state = _chosen(start, among), start.state
    count, weight = len(state.secrets), weight_of(start.engine, state.secrets)

    with searching(start, plan, ()) as (search_within, report):
        search = search_within(plan.max_guesses)

        def figures(least: int, code: int) -> RankedGuess:
            guess = start.rules.decode(code)
            if least == NEVER:
                return RankedGuess(guess=guess)
            total = least + state.played * count
            if start.engine.weights:
                total = sum(run(search.pool, grow(start, (code,), search.decide)).game_lengths())
            weighted = (
                None if start.belief.numbers is None else (least + state.played * weight) / weight
            )
            return RankedGuess(
                guess=guess, total=total, average=total / count, weighted_average=weighted
            )

        best = run(search.pool, ranked(search, state, chosen, most, report))
        return [figures(*pair) for pair in best]


def _chosen(start: Situation, among: Iterable[str] | None) -> list[int]:
    """Return the codes of the guesses that a user named, once each, if they may be played."""
    start.checked_openers(None)  # It refuses a game that is won.
    if among is None:
        return []
    if not (texts := as_list(among, MAX_LISTED, "guesses")):
        raise OptionError("--among names no guess")
    return list(dict.fromkeys(start.checked_openers([text])[0] for text in texts))
