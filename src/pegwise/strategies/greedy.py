"""The greedy rules, which look only at how a guess splits the secrets."""

from functools import partial

from ..engine.interface import Nodes
from ..positions.situation import Situation, require_room
from ..search.plan import Openers, Plan
from .base import Choice, Ranking, Strategy


class Greedy(Strategy):
    """Its name is one of the engine's `RULES`."""

    def __init__(self, name: str, plan: Plan) -> None:
        super().__init__("knuth" if name == "minimax" else name, plan)

    def ranking(self, situation: Situation) -> Ranking:
        return Ranking(self.name)

    def next_guess(self, situation: Situation) -> Choice:
        if self.plan.max_guesses is not None:
            # A rule does not steer by the cap, so only its whole tree shows whether it keeps it.
            return Choice(self.tree(situation).guesses[0])
        require_room(situation.rules, self.plan.asked_memory)
        return Choice(situation.engine.greedy_guess(self.name, situation.state, self.plan.poll))

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_on_threads

        choose = partial(situation.engine.greedy_guess, self.name)
        subtree = partial(situation.engine.greedy_tree, self.name)
        return grow_on_threads(situation, openers, self.fitted(situation.rules), choose, subtree)
