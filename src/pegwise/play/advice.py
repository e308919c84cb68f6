"""Help with a game that is played elsewhere: what is left, what to play, or what went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from ..api.suggestions import Rating, Suggestion, rank, rating
from ..arguments import as_list, numbered, one_of, whole_number
from ..errors import ContradictionError, IllegalGuessError, ImpossibleFeedbackError
from ..evaluation.aim import Aim, RowLimit, rows_allowed
from ..games.game import Game, rules_of, setup_of
from ..positions.boards import Boards, by_number
from ..positions.notation import Feedbacks, Written, by_board
from ..positions.situation import Situation
from ..positions.start import elsewhere
from ..search.plan import make_plan
from ..strategies.base import Strategy
from ..strategies.catalog import STRATEGIES, strategy_named
from .repairs import Evidence, Given, Repair, find_conflict, find_repairs

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

CANDIDATES_SHOWN, MOST_RATED = 12, 100


@dataclass(frozen=True, kw_only=True)
class Chance:
    """A secret that fits, and its share of the weight of all that do."""

    secret: str
    chance: float


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What `assist` found."""

    remaining: int
    """The secrets that fit, on all open boards together. It is 0 if none fits one of them."""
    exact: bool
    """False if the counts are estimates, and the repairs or the conflict perhaps not the best."""
    candidates: list[str] = field(default_factory=list)
    """The first few of the secrets that were found."""
    suggestions: list[Suggestion] = field(default_factory=list)
    solved: bool = False
    widened: bool = False
    """True if no listed answer fits, so that every allowed guess was taken for one."""
    repairs: list[Repair] = field(default_factory=list)
    """If nothing fits: each change to one row's feedback that mends that, likeliest first."""
    conflict: list[int] = field(default_factory=list)
    """If no repair does: a smallest set of rows, from 1, that no secret fits."""
    chances: list[Chance] = field(default_factory=list)
    """The likeliest secrets, likeliest first."""
    in_dictionary: int | None = None
    """For the built-in word game: the words of its whole dictionary that fit."""
    outside: bool = False
    """If nothing fits: whether the rows may be right, and the answer in none of our lists."""
    boards: "list[Advice]" = field(default_factory=list)
    """If there are several: the advice for each on its own, with no suggestions."""
    ratings: list[Rating] = field(default_factory=list)
    """Of the guesses that were to be rated, while the game goes on."""


def assist(
    game: Game,
    rows: Iterable[tuple[str, Feedbacks]] = (),
    *,
    strategy: str = "auto",
    top: int = 5,
    candidates: int | None = CANDIDATES_SHOWN,
    max_guesses: RowLimit = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    boards: int | None = None,
    seed: int | None = None,
    codemaker: str | None = None,
    rate: str | Iterable[str] | None = None,
) -> Advice:
    """Return advice after rows of (guess, feedback). Rows that no secret fits are no error here.

    `max_guesses` is the rows that the game allows: by default its own, such as Wordle's 6.
    With several `boards`, a row has the feedback of each that is still open. The guesses under
    `rate` are compared with the best one.
    """
    rules, setup = rules_of(game), setup_of(game, boards, codemaker)
    own, allowed = (
        by_board(rules, rows, setup.boards),
        rows_allowed(setup.usual_rows(rules), max_guesses),
    )
    texts = [] if rate is None else [rate] if isinstance(rate, str) else rate
    rated = as_list(texts, MOST_RATED, "guesses to rate")
    # A named strategy plays the listed answers, and takes a cap that the user gave as a demand.
    is_named = one_of("the strategy", strategy, tuple(STRATEGIES)) != "auto"
    is_demand = is_named and rows_allowed(None, max_guesses) is not None
    played = [guess for guess, _ in max(own, key=len)]
    start = elsewhere(rules, setup, played, weights, exclude, listed_first=is_named)
    plan = make_plan(max_guesses=allowed if is_demand else None, seed=seed)
    player = strategy_named(
        strategy, start, plan, Aim.of_advice(start[0], allowed, is_demand=is_demand)
    )
    found = list(by_number(partial(_read, start[0]), own))
    return _advice(found, player, top, candidates, list(map(start.rules.encode_guess, rated)))


def hint(boards: Boards, rows: int, top: int) -> Advice:
    """Return advice in a match of our own, whose secrets are listed ones."""
    player = strategy_named("auto", boards, make_plan(), Aim.of_advice(boards[0], rows))
    return _advice(boards, player, top, CANDIDATES_SHOWN)


def _advice(
    found: Sequence[Situation | Advice],
    strategy: Strategy,
    top: int,
    shown: int | None,
    rated: Sequence[int] = (),
) -> Advice:
    """Sum up the boards, each of which is a situation or else has a mistake."""
    top = whole_number("top", top, 0, 1 << 20)
    most = None if shown is None else whole_number("candidates", shown, 0, 1 << 62)
    each = [own if isinstance(own, Advice) else _left(own, most) for own in found]
    right = [own for own in found if isinstance(own, Situation)]
    boards, advice = Boards(right) if len(right) == len(found) else None, each[0]
    if each[1:]:
        advice = Advice(
            remaining=boards.remaining if boards else 0,
            exact=all(own.exact for own in each),
            solved=all(own.solved for own in each),
            boards=each,
        )
    if not (boards and boards.open):
        return advice
    suggestions = rank(boards, strategy, top, varied=True) if top else []
    ratings = [rating(boards, strategy, guess) for guess in rated]
    return replace(advice, suggestions=suggestions, ratings=ratings)


def _left(board: Situation, most: int | None) -> Advice:
    counted = board.counted
    return Advice(
        remaining=counted.count,
        exact=counted.exact,
        candidates=counted.candidates(most),
        solved=board.solved,
        widened=board.is_widened,
        chances=_chances(board, most),
        in_dictionary=board.count if board.belief.is_estimate else None,
    )


def _read(start: Situation, rows: Written) -> Situation | Advice:
    """Return the situation after the rows of one board, or else what is wrong with them."""
    rules = start.rules

    def read(row: tuple[str, str]) -> Given:
        return Given(rules.encode_guess(row[0]), rules.read_feedback(row[1]))

    given = list(numbered("row", read, rows))
    try:
        here = start.replayed([(guess, rules.encode_feedback(got)) for guess, got in given])
    except (ContradictionError, IllegalGuessError, ImpossibleFeedbackError):
        if not (evidence := Evidence(start, given)).conflicts(evidence.everything):
            raise
        return _mistake(evidence)
    if here.belief.excluded != start.belief.excluded:
        here.warn_of_exclusions()
    return here


def _mistake(evidence: Evidence) -> Advice:
    repairs, exact = find_repairs(evidence)
    conflict, smallest = ([], True) if repairs else find_conflict(evidence)
    rows = evidence.encoded(evidence.everything)
    outside = len(rows) == len(evidence.rows) and evidence.rules.fits_unlisted(rows)
    return Advice(
        remaining=0, exact=exact and smallest, repairs=repairs, conflict=conflict, outside=outside
    )


def _chances(situation: Situation, most: int | None) -> list[Chance]:
    if (weights := situation.belief.weights) is None:
        return [Chance(secret=s, chance=1 / situation.count) for s in situation.candidates(most)]
    secrets = situation.state.secrets
    whole, likeliest = sum(map(weights.of, secrets)), sorted(secrets, key=weights.of, reverse=True)
    return [
        Chance(secret=situation.rules.decode(s), chance=weights.of(s) / whole)
        for s in likeliest[:most]
    ]
