"""Help with a game that is played elsewhere: what is left, what to play, or what went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from ..api.suggestions import Suggestion, rank
from ..arguments import as_list, as_pair, numbered, one_of, whole_number
from ..evaluation.aim import Aim
from ..evaluation.outlook import Outlook, RowLimit, elsewhere, rows_allowed
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES, Feedback
from ..positions.memory import is_huge
from ..positions.situation import Situation
from ..search.plan import make_plan
from ..strategies.catalog import STRATEGIES, strategy_named
from .repairs import Evidence, Given, Repair, find_conflict, find_repairs

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

CANDIDATES_SHOWN = 12


@dataclass(frozen=True, kw_only=True)
class Chance:
    """A secret that fits, and its share of the weight of all that do."""

    secret: str
    chance: float


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What `assist` found."""

    remaining: int
    """The secrets that fit."""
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


def assist(
    game: Game,
    rows: Iterable[tuple[str, str | Feedback]] = (),
    *,
    strategy: str = "auto",
    top: int = 5,
    candidates: int | None = CANDIDATES_SHOWN,
    max_guesses: RowLimit = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    seed: int | None = None,
) -> Advice:
    """Return advice after rows of (guess, feedback). Rows that no secret fits are no error here.

    `max_guesses` is the rows that the game allows: by default 6 for words, and else no limit.
    """
    rules, pairs = (
        rules_of(game),
        list(numbered("row", as_pair, as_list(rows, MAX_GUESSES - 1, "rows"))),
    )
    is_auto = one_of("the strategy", strategy, tuple(STRATEGIES)) == "auto"
    allowed = make_plan(max_guesses=rows_allowed(rules.usual_rows, max_guesses)).max_guesses
    outlook = elsewhere(rules, [guess for guess, _ in pairs], weights, exclude)
    # A named strategy plays the listed answers, and takes a cap that the user gave as a demand.
    is_demand = not is_auto and rows_allowed(None, max_guesses) is not None
    outlook = outlook if is_auto else outlook._replace(dictionary=None)
    aim = outlook.aim(allowed, is_demand=is_demand)
    return _advise(outlook, pairs, strategy, aim, top, candidates, seed)


def hint(game: Game, rows: list[tuple[str, str]], max_guesses: int, top: int) -> Advice:
    """Return advice in a match of our own, whose secret is one of the listed ones."""
    outlook = Outlook.own(Situation(rules_of(game)))
    return _advise(outlook, rows, "auto", outlook.aim(max_guesses), top, CANDIDATES_SHOWN)


def _advise(
    outlook: Outlook,
    rows: Sequence[tuple[str, str | Feedback]],
    name: str,
    aim: Aim,
    top: int,
    shown: int | None,
    seed: int | None = None,
) -> Advice:
    top = whole_number("top", top, 0, 1 << 20)
    advice, here, believed = read_rows(outlook, rows, shown)
    if not (top and advice.remaining) or advice.solved:
        return advice
    plan = make_plan(max_guesses=aim.rows if aim.is_demand else None, seed=seed)
    # Widening the game gives it weights of its own.
    strategy = strategy_named(name, believed, plan, aim._replace(weights=believed.prior.weights))
    counted = None if believed is here else here
    return replace(advice, suggestions=rank(believed, strategy, top, varied=True, counted=counted))


class Reading(NamedTuple):
    """What some rows leave. If no secret fits them, the situations are the start."""

    advice: Advice
    """With no suggestions."""
    counted: Situation
    believed: Situation


def read_rows(
    outlook: Outlook, rows: Sequence[tuple[str, str | Feedback]], shown: int | None
) -> Reading:
    """Return what is left after the rows of a real game, or else what is wrong with them."""
    rules = outlook.listed.rules
    most = None if shown is None else whole_number("candidates", shown, 0, 1 << 62)

    def read(row: tuple[str, str | Feedback]) -> Given:
        return Given(rules.encode_guess(row[0]), rules.read_feedback(row[1]))

    given = list(numbered("row", read, rules.reconciled(rows)))
    # No row is blamed for what the user's own list rules out.
    evidence, start = Evidence(outlook.listed.without_exclusions(), given), outlook.listed
    if widened := evidence.conflicts(evidence.everything):
        start = ((outlook.widened() if rules.has_word_lists else None) or outlook).listed
        again = evidence if start is outlook.listed else Evidence(start.without_exclusions(), given)
        if again.conflicts(evidence.everything):
            return Reading(_mistake(evidence, again), outlook.listed, outlook.believed)
        evidence = again

    here, dictionary = start, outlook.dictionary
    for row in evidence.encoded(evidence.everything):
        here = here.after(row, verify=False)
    if here.prior.excluded != start.prior.excluded:
        here.warn_of_exclusions()
        dictionary = dictionary and dictionary.without_exclusions()
    if is_huge(rules):  # The evidence has drawn the sample already, which is slow.
        here = Situation(rules, here.rows, sample=evidence.fitting(evidence.everything))
    believed = dictionary.replayed(here.rows) if dictionary else here
    advice = Advice(
        remaining=here.count,
        exact=here.exact,
        candidates=here.candidates(most),
        solved=here.solved,
        widened=widened,
        chances=_chances(believed, most),
        in_dictionary=None if believed is here else believed.count,
    )
    return Reading(advice, here, believed)


def _mistake(listed: Evidence, widest: Evidence) -> Advice:
    """Explain rows that nothing fits. A row is blamed only if no allowed guess fits either."""
    repairs, exact = find_repairs(listed)
    if not repairs and widest is not listed:
        repairs, exact = find_repairs(widest)
    conflict, smallest = ([], True) if repairs else find_conflict(widest)
    rows = listed.encoded(listed.everything)
    outside = len(rows) == len(listed.rows) and listed.rules.fits_unlisted(rows)
    return Advice(
        remaining=0, exact=exact and smallest, repairs=repairs, conflict=conflict, outside=outside
    )


def _chances(situation: Situation, most: int | None) -> list[Chance]:
    if (weights := situation.prior.weights) is None:
        return [Chance(secret=s, chance=1 / situation.count) for s in situation.candidates(most)]
    secrets = situation.state.secrets
    whole, likeliest = sum(map(weights.of, secrets)), sorted(secrets, key=weights.of, reverse=True)
    return [
        Chance(secret=situation.rules.decode(s), chance=weights.of(s) / whole)
        for s in likeliest[:most]
    ]
