"""Playing a strategy against random secrets, where a whole tree is out of reach."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import stdev
from typing import TYPE_CHECKING

from ..api.position import StrategyChoice, strategy_for
from ..arguments import whole_number
from ..games.game import Game, rules_of, setup_of
from ..jobs.job import Job, Worker
from ..jobs.scheduler import run_each
from ..jobs.threads import Threads
from ..positions.boards import Boards
from ..positions.codemakers import Codemaker, secret_drawer
from ..positions.memory import spare_memory
from ..positions.start import start_of
from ..search.plan import Progress, ignore, make_plan

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

MAX_GAMES = 1_000_000
REMEMBERED_ROWS = 3
"""Many games share their first moves, so those are worked out once."""


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """The games' figures."""

    games: int
    total: int
    average: float
    standard_error: float
    """Of the average, as an estimate of the one over all secrets."""
    worst: int
    distribution: list[int]
    slowest_move_seconds: float


def simulate(
    game: Game,
    games: int = 100,
    *,
    seed: int = 0,
    strategy: StrategyChoice = "auto",
    opener: str | Sequence[str] | None = None,
    max_guesses: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    boards: int | None = None,
    codemaker: str | None = None,
) -> Simulation:
    """Play random secrets, one game a thread. The same seed gives the same secrets.

    With `weights`, a secret is drawn as often as it is likely. With several `boards`,
    `max_guesses` is the rows to aim at, and a game that misses them is still played to its end.
    """
    games = whole_number("the number of games", games, 1, MAX_GAMES)
    plan = make_plan(
        max_guesses=max_guesses,
        width=width,
        threads=threads,
        memory=memory,
        progress=progress,
    )
    rules, setup = rules_of(game), setup_of(game, boards, codemaker)
    start, rows = Boards.starting(start_of(rules, weights, exclude), setup), setup.aimed_rows(rules)
    first = start[0].checked_openers(opener)
    player = strategy_for(game, strategy, start, plan, rows)
    threads = min(player.fitted().threads, games)
    # Each game has a share of the spare memory, and all the rest in common with the others.
    others = spare_memory(rules, plan.memory) * (threads - 1) // threads
    own = plan._replace(asked_threads=1, asked_memory=plan.memory - others, progress=ignore)
    chosen: dict[object, int] = {}
    results: list[tuple[int, float]] = []
    takes_seed = player.takes_seed

    def play(worker: Worker, maker: Codemaker, number: int) -> tuple[int, float]:
        """Return a game's length, and the seconds of its slowest move."""
        own_seed = seed * MAX_GAMES + number if takes_seed else None
        own_plan = own._replace(poll=worker.poll, seed=own_seed)
        player = strategy_for(game, strategy, start, own_plan, rows)
        here, slowest = start, 0.0
        while here.open:
            worker.poll()
            started = time.perf_counter()
            if (guess := chosen.get(here.key)) is None:
                guess = player.choose(here, first[len(here.rows) :]).guess
            if player.is_repeatable and not takes_seed and len(here.rows) < REMEMBERED_ROWS:
                chosen[here.key] = guess
            here = maker.answer(here, guess)
            slowest = max(slowest, time.perf_counter() - started)
        return len(here.rows), slowest

    def record(result: tuple[int, float]) -> None:
        results.append(result)
        plan.progress(Progress(len(results), games))

    draw = secret_drawer(start)
    with Threads(threads) as pool:
        run_each(pool, (Job(play, (draw(seed, n), n)) for n in range(games)), record)

    lengths = [length for length, _ in results]
    return Simulation(
        games=games,
        total=sum(lengths),
        average=sum(lengths) / games,
        standard_error=stdev(lengths) / sqrt(games) if games > 1 else 0.0,
        worst=max(lengths),
        distribution=[lengths.count(n) for n in range(1, max(lengths) + 1)],
        slowest_move_seconds=max(seconds for _, seconds in results),
    )
