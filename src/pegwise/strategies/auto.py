"""`auto`: the strongest play that about a second a move can find."""

from functools import partial

from ..engine.interface import NEVER, Engine, Nodes, Poll, SearchSettings, State, play_out
from ..games.forms import PegBoard
from ..games.rules import Rules
from ..positions.situation import Situation, is_huge, spare_memory
from ..search.plan import Openers, Progress
from .base import Choice, Ranking, Strategy
from .book import OPENER, SECOND_GUESSES

CLASSIC_CAP = 5
LEAST_MEMORY, MOST_MEMORY = 3 << 20, 512 << 20


class Auto(Strategy):
    """A book and exact search in the classic game, a sample in a huge one, and else a `Ladder`."""

    def ranking(self, situation: Situation) -> Ranking:
        return Ranking(may_shorten=True)

    def thread_bytes(self, rules: Rules) -> int:
        """Return room for a cache, and for a few tables of 255 secrets by all the guesses."""
        wanted = 48 << 20
        if is_huge(rules):
            return wanted
        wanted += 4 * min(len(rules.secrets), 255) * len(rules.guesses)
        # This does not depend on the number of threads, and so neither does any guess.
        return max(LEAST_MEMORY, min(wanted, MOST_MEMORY, spare_memory(rules, self.plan.memory)))

    def next_guess(self, situation: Situation) -> Choice:
        if is_huge(situation.rules):
            return self._sampled().next_guess(situation)

        def poll() -> None:
            self.plan.poll()
            self.plan.progress(Progress(0, 1))

        return self._choose(situation, situation.state, poll)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_on_threads

        rules, engine = situation.rules, situation.engine
        if is_huge(rules):
            return self._sampled().whole_tree(situation, openers)

        def choose(state: State, poll: Poll) -> int:
            return self._choose(situation, state, poll).guess

        def subtree(state: State, poll: Poll) -> Nodes:
            return play_out(engine, state, partial(choose, poll=poll))

        return grow_on_threads(situation, openers, self.fitted(rules), choose, subtree)

    def _choose(self, start: Situation, state: State, poll: Poll) -> Choice:
        engine, cap = start.engine, self.plan.max_guesses
        if _is_classic(engine.rules) and not engine.weights and (cap or CLASSIC_CAP) >= CLASSIC_CAP:
            guess = _from_book(engine, state)
            if guess is None:
                guess = classic_guess(engine, state, poll)
            if guess is not None:
                return Choice(guess, proven=True)
        from .ladder import Ladder

        return Ladder(engine, state, cap, self.thread_bytes(start.rules), poll).climb()

    def _sampled(self) -> Strategy:
        from .sampled import Sampled

        return Sampled(self.name, self.plan)


def classic_guess(engine: Engine, state: State, poll: Poll) -> int | None:
    """Return the best guess of those that always win within five, if there is one."""
    search = engine.new_search(SearchSettings(CLASSIC_CAP, None, False, 2 << 20, 2 << 20))
    return search.best_guess(state, poll) if search.solve(state, NEVER, poll) < NEVER else None


def _from_book(engine: Engine, state: State) -> int | None:
    """Return the stored guess for one of the classic game's first two moves, if there is one."""
    if engine.rules.mode != "normal" or state.played > 1:
        return None
    if state.played == 0:
        return OPENER if len(state.secrets) == len(engine.rules.secrets) else None
    feedback = engine.rules.feedback_of(OPENER, state.secrets[0])
    after_opener = engine.split(OPENER, engine.list_codes(secrets=True))[feedback]
    return SECOND_GUESSES.get(feedback) if after_opener == state.secrets else None


def _is_classic(rules: Rules) -> bool:
    return rules.can_sample and rules.engine_form() == PegBoard(4, 6, True, True)
