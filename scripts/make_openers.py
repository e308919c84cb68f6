"""Print the first guess of advice in the built-in word game, for each mode.

These go into `OPENERS` in src/pegwise/games/dictionary.py. The search is the advisor's own, with
far more work than one move may take. It knows only the dictionary.
"""

import pegwise
from pegwise.engine.interface import SearchSettings, keep_going
from pegwise.games.game import rules_of
from pegwise.games.rules import MODES
from pegwise.play.outlook import elsewhere
from pegwise.search.plan import make_plan
from pegwise.strategies.advisor import Advisor
from pegwise.strategies.aim import Aim

OPENERS, WIDTH, MEMORY = 24, 3, 256 << 20


def best_opener(mode: str) -> str:
    """Return the best of the most promising openers, each followed by a lookahead."""
    rules = rules_of(pegwise.game("wordle", mode=mode))
    start = elsewhere(rules, [], None, None).dictionary
    assert start
    advisor = Advisor("auto", make_plan(max_guesses=rules.usual_rows))
    state = advisor.considered(start)

    def aim(width: int) -> Aim:
        settings = SearchSettings(rules.usual_rows, width, False, MEMORY, MEMORY)
        return Aim(start.engine, state, settings, may_miss=True)

    openers, search = aim(OPENERS).promising(state, keep_going), aim(WIDTH)
    allowed = filter(advisor.allows(start), openers)
    return start.rules.decode(min(allowed, key=lambda g: search.after(state, g, keep_going)))


if __name__ == "__main__":
    for mode in MODES:
        print(mode, best_opener(mode), flush=True)
