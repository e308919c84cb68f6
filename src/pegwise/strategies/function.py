"""A user's function as a strategy."""

from collections.abc import Callable

from ..engine.interface import Nodes
from ..errors import IllegalGuessError, LimitError, NoStrategyError, UnreadableError, quoted
from ..evaluation.methods import Choice
from ..games.rules import MAX_GUESSES, Rules
from ..jobs.job import Job
from ..jobs.scheduler import Routine, run
from ..jobs.threads import Threads
from ..positions.boards import Boards
from ..positions.situation import Situation
from ..search.growth import grow
from ..search.plan import Openers, Plan, Progress
from .base import Strategy

ROWS_SHOWN = 8


class Function(Strategy):
    """It is asked in every position, even with one secret left, and only on the calling thread."""

    is_repeatable = False

    def __init__(self, function: Callable[[Situation], str], rules: Rules, plan: Plan) -> None:
        super().__init__("your strategy", rules, plan._replace(asked_threads=1))
        self._function = function

    def next_guess(self, situation: Situation) -> Choice:
        rules, played = situation.rules, len(situation.rows)
        if played >= (self.plan.max_guesses or MAX_GUESSES - 1):
            error = NoStrategyError if played == self.plan.max_guesses else LimitError
            raise error(
                f"{self.name} has not won in {played} guesses, {_where(situation)};"
                f" {situation.candidates(1)[0]} is still to be found"
            )
        returned = self._function(situation)
        try:
            guess = rules.encode_guess(returned)
            rules.require_legal(situation.rows, guess)
        except (IllegalGuessError, UnreadableError) as problem:
            raise IllegalGuessError(
                f"{self.name} played {quoted(returned)} {_where(situation)}: {problem}"
            ) from None
        return Choice(guess)

    def choose(self, boards: Boards, openers: Openers = ()) -> Choice:
        """Leave the cap to each later move, as the function need not play the same twice."""
        return Choice(openers[0]) if openers else super().choose(boards)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        total, done = (
            len(situation.state.secrets),
            sum(guess in situation.state.secrets for guess in openers),
        )

        def decide(here: Situation) -> Routine[int | Nodes]:
            nonlocal done
            choice: Choice = yield Job(lambda _: self.next_guess(here))
            done += choice.guess in here.state.secrets
            self.plan.progress(Progress(done, total))
            return choice.guess

        with Threads(1) as pool:
            return run(pool, grow(situation, openers, decide))


def _where(situation: Situation) -> str:
    described = situation.rules.describe_rows(situation.rows[:ROWS_SHOWN])
    return described + " ..." * (len(situation.rows) > ROWS_SHOWN)
