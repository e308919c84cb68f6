"""What the page asks of the engine, beyond `assist` and `hint`. An engine process runs these."""

from dataclasses import dataclass
from functools import lru_cache

from ..api.suggestions import describe
from ..games.game import Game, rules_of
from ..play.advice import assist
from ..play.review import Move
from ..play.reviewer import review_match
from ..positions.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Lesson(Move):
    """A graded move, with what its `best` guess would have done."""

    best_feedback: str
    best_after: int
    """The secrets that the best guess would have left, against the same secret."""
    expected: float
    """The secrets that the guess leaves on average."""
    best_expected: float
    counts_exact: bool


@lru_cache(16)
def warm_up(game: Game) -> None:
    """Load what the first question about a game would."""
    assist(game, top=0)


def lessons(game: Game, secret: str, guesses: list[str], rows: int) -> list[Lesson]:
    """Grade one of the server's own games."""
    rules, found = rules_of(game), []
    here, hidden = Situation(rules), rules.encode_secret(secret)
    for move in review_match(here, secret, guesses, rows):
        played, best = map(rules.encode_guess, (move.guess, move.best))
        after = here.after((played, rules.feedback_of(played, hidden)), verify=False)
        row = best, rules.feedback_of(best, hidden)
        instead = after if best == played else here.after(row, verify=False)
        of_played, of_best = describe(here, (played, best))
        lesson = Lesson(
            **vars(move),
            best_feedback=str(rules.feedbacks[row[1]]),
            best_after=instead.count,
            expected=of_played.expected_size,
            best_expected=of_best.expected_size,
            counts_exact=after.exact and instead.exact,
        )
        found.append(lesson)
        here = after
    return found


def scores(game: Game, secret: str, guesses: list[str]) -> list[str]:
    """Return the true feedback of a game played elsewhere, whose words may be in no list."""
    rules = rules_of(game).allowing([secret, *guesses])
    return [str(rules.score(guess, secret)) for guess in guesses]
