"""`random`: a secret that fits, drawn by the seed."""

from collections.abc import Sequence
from random import Random

from ..engine.interface import Nodes, State, play_out
from ..evaluation.methods import Choice
from ..positions.situation import Situation
from ..search.plan import Openers
from .base import Strategy


class AnySecret(Strategy):
    """Each secret is as likely as its weight. One seed gives one position the same guess."""

    takes_seed = True

    def next_guess(self, situation: Situation) -> Choice:
        if self.plan.max_guesses is not None:  # Only its whole tree shows whether it keeps a cap.
            return Choice(self.tree(situation).guesses[0])
        return Choice(self._drawn(situation, situation.sample.secrets))

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_on_threads

        def drawn(state: State) -> int:
            return self._drawn(situation, state.secrets)

        return grow_on_threads(
            situation,
            openers,
            self.fitted(),
            lambda here, _: drawn(here.state),
            lambda here, _: play_out(here.engine, here.state, drawn),
        )

    def _drawn(self, situation: Situation, secrets: Sequence[int]) -> int:
        rng = Random(f"{self.plan.seed or 0} {len(secrets)} {sum(secrets)}")
        weights = situation.belief.weights
        return rng.choices(secrets, list(map(weights.of, secrets)) if weights else None)[0]
