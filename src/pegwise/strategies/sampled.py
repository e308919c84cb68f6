"""Play in a game too big to list: the most entropy on a sample of the secrets."""

from ..engine.interface import Nodes
from ..errors import LimitError
from ..positions.situation import Situation
from ..search.plan import Openers
from .base import Choice, Strategy


class Sampled(Strategy):
    """What `auto` is in a huge game."""

    def next_guess(self, situation: Situation) -> Choice:
        if self.plan.max_guesses is not None:
            raise LimitError(
                f"on {situation.rules} auto samples, so it cannot promise to keep a cap"
            )
        costs = situation.promising(self.plan.poll)
        guess = next(iter(costs))
        # Nothing beats a secret that separates all the others.
        return Choice(guess, situation.sample.exact and not costs[guess] and situation.fits(guess))

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        raise LimitError(
            f"on {situation.rules} auto samples, so it has no whole tree;"
            " use a greedy --strategy, or pegwise simulate"
        )
