"""Help with a game that is played elsewhere: what is left, what to play, or what went wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..arguments import as_list, as_pair, numbered, whole_number
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES, Feedback, Rules
from ..positions.situation import Situation
from ..search.plan import make_plan
from ..strategies.catalog import strategy_named
from ..strategies.suggestions import Suggestion, rank
from .repairs import Evidence, Given, Repair, find_conflict, find_repairs

CANDIDATES_SHOWN = 12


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


def assist(
    game: Game,
    rows: Iterable[tuple[str, str | Feedback]] = (),
    *,
    strategy: str = "auto",
    top: int = 5,
    candidates: int | None = CANDIDATES_SHOWN,
) -> Advice:
    """Return advice after rows of (guess, feedback). Rows that no secret fits are no error here."""
    chosen, top = strategy_named(strategy, make_plan()), whole_number("top", top, 0, 1 << 20)
    most = None if candidates is None else whole_number("candidates", candidates, 0, 1 << 62)
    rules, given = _read(rules_of(game), as_list(rows, MAX_GUESSES - 1, "rows"))
    evidence, widened = Evidence(rules, given), False
    if evidence.conflicts(evidence.everything):
        wider = rules.widened()
        if wider is None or (again := Evidence(wider, given)).conflicts(evidence.everything):
            repairs, exact = find_repairs(evidence)
            conflict, smallest = ([], True) if repairs else find_conflict(evidence)
            return Advice(remaining=0, exact=exact and smallest, repairs=repairs, conflict=conflict)
        rules, evidence, widened = wider, again, True

    here = Situation(rules)
    for row in evidence.encoded(evidence.everything):
        here = here.after(row, verify=False)
    # The evidence has drawn the sample of a huge game already, which is slow.
    here = Situation(rules, here.rows, sample=evidence.fitting(evidence.everything))
    suggests = top > 0 and not here.solved
    return Advice(
        remaining=here.count,
        exact=here.exact,
        candidates=here.candidates(most),
        suggestions=rank(here, chosen, top, varied=True) if suggests else [],
        solved=here.solved,
        widened=widened,
    )


def _read(rules: Rules, rows: list[tuple[str, str | Feedback]]) -> tuple[Rules, list[Given]]:
    pairs = list(numbered("row", as_pair, rows))
    rules = rules.allowing([guess for guess, _ in pairs])

    def read(row: tuple[str, str | Feedback]) -> Given:
        return Given(rules.encode_guess(row[0]), rules.read_feedback(row[1]))

    return rules, list(numbered("row", read, pairs))
