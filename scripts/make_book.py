"""Print the tables of src/pegwise/games/books.py, from the engine's own search."""

import pegwise
from pegwise.engine.interface import keep_going
from pegwise.evaluation.aim import Aim
from pegwise.evaluation.means import Means
from pegwise.games.books import CLASSIC
from pegwise.games.game import rules_of
from pegwise.games.rules import MODES
from pegwise.positions.situation import Situation
from pegwise.positions.start import elsewhere

OPENERS, WIDTH, MEMORY = 24, 8, 1 << 30


def classic() -> dict[str, str]:
    """Search the start, and the position after each feedback."""
    start = Situation(rules := rules_of(pegwise.Pegs(4, 6)))
    aim = Aim(CLASSIC.cap, is_demand=True)
    search = Means(rules, None, aim, MEMORY).search(None, aim.rows)

    def best(here: Situation) -> int:
        found = search.best(here.state, aim.suggestable(here), keep_going, keep_going)
        assert found
        return found[0]

    later = {str(rules.feedbacks[f]): here for f, here in start.branches(best(start)).items()}
    return {key: rules.decode(best(here)) for key, here in ({"": start} | later).items()}


def real_wordle(mode: str) -> list[str]:
    """Return the best three of the most promising openers, each followed by a lookahead."""
    rules = rules_of(pegwise.game("wordle", mode=mode))
    start = elsewhere(rules, [], None, None)
    aim = Aim.of_advice(start, rules.usual_rows())
    means, state = Means(start.rules, start.belief.weights, aim, MEMORY), aim.narrowed(start).state
    openers = means.search(OPENERS, aim.rows).promising(state, keep_going)
    search, allowed = means.search(WIDTH, aim.rows), aim.suggestable(start)
    totals = {g: search.total(state, g, keep_going) for g in openers if g in allowed}
    return [start.rules.decode(guess) for guess in sorted(totals, key=totals.__getitem__)[:3]]


if __name__ == "__main__":
    print("CLASSIC =", classic(), flush=True)
    print("REAL_WORDLE =", {mode: real_wordle(mode) for mode in MODES})
