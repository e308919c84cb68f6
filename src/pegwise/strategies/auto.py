"""`auto`: the strongest strategy that answers a position in about a second.

The choice depends on the position's size and never on the clock, and each search starts with an
empty cache on one thread, so a position always gets the same guess.
"""

from ..engine.interface import NEVER, Engine, Nodes, Poll, Search, SearchSettings, State, play_out
from ..errors import NoStrategyError
from ..games.forms import PegBoard
from ..games.rules import Rules
from ..positions.situation import Situation, is_huge, require_room
from .base import Choice, Strategy
from .book import OPENER, SECOND_GUESSES

CLASSIC_CAP = 5
_MEMORY = 64 << 20


class Auto(Strategy):
    """See the top of this file."""

    ranking_rule = None

    def next_guess(self, situation: Situation) -> Choice:
        if is_huge(situation.rules):
            return self._sampled().next_guess(situation)
        require_room(situation.rules, self.plan.memory)
        cap = self.plan.max_guesses
        return Choice(*auto_guess(situation.engine, situation.state, cap, self.plan.poll))

    def whole_tree(self, situation: Situation, opener: int | None) -> Nodes:
        from ..search.growth import grow_on_threads

        if is_huge(situation.rules):
            return self._sampled().whole_tree(situation, opener)

        def choose(state: State, poll: Poll) -> int:
            return auto_guess(situation.engine, state, self.plan.max_guesses, poll)[0]

        def subtree(state: State, poll: Poll) -> Nodes:
            return play_out(situation.engine, state, lambda later: choose(later, poll))

        return grow_on_threads(situation, opener, self.plan, choose, subtree)

    def _sampled(self) -> Strategy:
        from .sampled import Sampled

        return Sampled(self.name, self.plan)


def auto_guess(engine: Engine, state: State, cap: int | None, poll: Poll) -> tuple[int, bool]:
    """Return the guess to play, and whether it is proven best. A missed cap is NoStrategyError."""
    if _is_classic(engine.rules) and (cap or CLASSIC_CAP) >= CLASSIC_CAP:
        guess = _from_book(engine, state)
        if guess is None:
            guess = searched_guess(engine, state, CLASSIC_CAP, None, poll)
        if guess is not None:
            return guess, True
    if cap is None and len(state.secrets) <= 2:
        return state.secrets[0], True

    widths = _affordable_widths(engine.rules, state)
    if cap is None and not widths:
        return engine.greedy_guess(engine.rules.greedy_rule, state, poll), False
    width = widths[0] if widths else 1
    guess = searched_guess(engine, state, cap, width, poll)
    if guess is None:
        who = "auto found no strategy that finds" if width else "no strategy finds"
        raise NoStrategyError(f"{who} every secret within {cap} guesses")
    return guess, width is None


def is_exact(rules: Rules, state: State) -> bool:
    """Say whether exact search of a position is quick."""
    return None in _affordable_widths(rules, state)


def new_search(engine: Engine, cap: int | None, width: int | None) -> Search:
    """Return a search that is sized for one quick position."""
    return engine.new_search(SearchSettings(cap, width, False, _MEMORY, _MEMORY))


def searched_guess(
    engine: Engine, state: State, cap: int | None, width: int | None, poll: Poll
) -> int | None:
    """Return the best guess within a cap, if the search finds one."""
    search = new_search(engine, cap, width)
    return search.best_guess(state, poll) if search.solve(state, NEVER, poll) < NEVER else None


def _from_book(engine: Engine, state: State) -> int | None:
    """Return the stored guess for one of the classic game's first two moves, if there is one."""
    if engine.rules.mode != "normal" or state.played > 1:
        return None
    if state.played == 0:
        return OPENER
    feedback = engine.rules.feedback_of(OPENER, state.secrets[0])
    after_opener = engine.split(OPENER, engine.list_codes(secrets=True))[feedback]
    return SECOND_GUESSES.get(feedback) if after_opener == state.secrets else None


def _is_classic(rules: Rules) -> bool:
    return rules.can_sample and rules.engine_form() == PegBoard(4, 6, True, True)


def _affordable_widths(rules: Rules, state: State) -> list[int | None]:
    pairs = len(state.secrets) * state.guess_count(rules)
    return [width for width, most in rules.quick_sizes if pairs <= most]
