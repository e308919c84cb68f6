"""Print the tables of src/pegwise/evaluation/book.py, from the engine's own search."""

import pegwise
from pegwise.engine.interface import keep_going
from pegwise.evaluation.book import WITHIN_FIVE
from pegwise.evaluation.means import Means
from pegwise.evaluation.outlook import elsewhere
from pegwise.games.game import rules_of
from pegwise.games.rules import MODES
from pegwise.positions.situation import Situation

OPENERS, WIDTH, MEMORY = 24, 8, 1 << 30


def classic() -> dict[str, str]:
    """Search the start, and the position after each feedback."""
    start = Situation(rules := rules_of(pegwise.Pegs(4, 6)))
    search = Means(rules, WITHIN_FIVE, MEMORY).search(None, WITHIN_FIVE.rows)

    def best(here: Situation) -> int:
        found = search.best(here.state, WITHIN_FIVE.suggestable(here), keep_going, keep_going)
        assert found
        return found[0]

    later = {str(rules.feedbacks[f]): here for f, here in start.branches(best(start)).items()}
    return {key: rules.decode(best(here)) for key, here in ({"": start} | later).items()}


def real_wordle(mode: str) -> list[str]:
    """Return the best three of the most promising openers, each followed by a lookahead."""
    rules = rules_of(pegwise.game("wordle", mode=mode))
    outlook = elsewhere(rules, [], None, None)
    start, aim = outlook.believed, outlook.aim(rules.usual_rows)
    means, state = Means(start.rules, aim, MEMORY), aim.narrowed(start).state
    openers = means.search(OPENERS, aim.rows).promising(state, keep_going)
    search, allowed = means.search(WIDTH, aim.rows), aim.suggestable(start)
    totals = {g: search.total(state, g, keep_going) for g in openers if g in allowed}
    return [start.rules.decode(guess) for guess in sorted(totals, key=totals.__getitem__)[:3]]


if __name__ == "__main__":
    print("CLASSIC =", classic(), flush=True)
    print("REAL_WORDLE =", {mode: real_wordle(mode) for mode in MODES})
