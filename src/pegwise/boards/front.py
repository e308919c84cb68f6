"""The public calls that take `boards`. With one board they pass on to `play/`."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from ..api.position import StrategyChoice
from ..arguments import whole_number
from ..evaluation.outlook import RowLimit, elsewhere, rows_allowed
from ..games.game import Game, rules_of
from ..games.rules import Feedback
from ..play import advice, match, simulation
from ..positions.start import start_of
from ..search.plan import Progress, make_plan
from .advice import BoardsAdvice, advise
from .match import BoardsMatch, choose_secrets
from .rows import Feedbacks, board_count, by_board, more_rows, refuse_with_boards
from .simulation import simulate_boards

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

Rows = Iterable[tuple[str, Feedback | Feedbacks]]


@overload
def assist(
    game: Game, rows: Rows = (), *, boards: Literal[1] = 1, **more: Any
) -> advice.Advice: ...
@overload
def assist(game: Game, rows: Rows = (), *, boards: int, **more: Any) -> Any: ...
def assist(  # type: ignore[misc]
    game: Game,
    rows: Iterable[tuple[str, Any]] = (),
    *,
    strategy: str = "auto",
    top: int = 5,
    candidates: int | None = advice.CANDIDATES_SHOWN,
    max_guesses: RowLimit = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    boards: int = 1,
    seed: int | None = None,
) -> advice.Advice | BoardsAdvice:
    """Return advice after rows of (guess, feedback). Rows that no secret fits are no error here.

    `max_guesses` is the rows that the game allows: by default 6 for words, and else no limit.
    With several `boards` a row has the feedback of each open one, and the result is `BoardsAdvice`.
    """
    options = {name: value for name, value in locals().items() if name != "boards"}
    if (boards := board_count(rules := rules_of(game), boards)) == 1:
        return advice.assist(**options)
    refuse_with_boards(strategy=strategy, seed=seed)
    own = by_board(rules, rows, boards)
    allowed = rows_allowed(more_rows(rules.usual_rows, boards), max_guesses)
    outlook = elsewhere(rules, [guess for guess, _ in max(own, key=len)], weights, exclude)
    aim = outlook.aim(make_plan(max_guesses=allowed).max_guesses)
    return advise(outlook, own, aim, top, candidates)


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
    boards: int = 1,
) -> simulation.Simulation:
    """Play random secrets, one game a thread. The same seed gives the same secrets.

    With `weights`, a secret is drawn as often as it is likely. With several `boards`,
    `max_guesses` is the rows to aim at, and a game that misses them is still played to its end.
    """
    options = {name: value for name, value in locals().items() if name != "boards"}
    if (boards := board_count(rules := rules_of(game), boards)) == 1:
        return simulation.simulate(**options)
    refuse_with_boards(strategy=strategy, width=width)
    games = whole_number("the number of games", games, 1, simulation.MAX_GAMES)
    rows = more_rows(rules.usual_rows, boards) if max_guesses is None else max_guesses
    plan = make_plan(max_guesses=rows, threads=threads, memory=memory, progress=progress)
    start = start_of(rules, weights, exclude)
    return simulate_boards(start, boards, games, seed, start.checked_openers(opener), plan)


class Match(match.Match):
    """A secret, given or drawn at random or from a seed, and `rows` guesses to find it.

    With several `boards` the result is a `BoardsMatch`, and `secret` is a list.
    """

    def __new__(
        cls,
        game: Game,
        *,
        rows: int | None = None,
        seed: int | None = None,
        secret: str | Sequence[str] | None = None,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
        boards: int = 1,
    ) -> Any:
        """Return a match of the class that suits the number of boards."""
        if (boards := board_count(rules := rules_of(game), boards)) == 1:
            return super().__new__(cls)
        start, usual = start_of(rules, weights, exclude), rules.usual_rows or match.DEFAULT_ROWS
        secrets = choose_secrets(start, boards, seed, secret)
        return BoardsMatch(game, start, secrets, usual + boards - 1 if rows is None else rows)

    def __init__(
        self, game: Game, *, rows: int | None = None, boards: int = 1, **more: Any
    ) -> None:
        super().__init__(game, rows=match.DEFAULT_ROWS if rows is None else rows, **more)

    def __getnewargs__(self) -> tuple[Game]:
        return (self.position.game,)
