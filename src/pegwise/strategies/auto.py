"""`auto`: the strongest strategy that answers a position in about a second.

The choice depends on the position's size and never on the clock, and each search starts with an
empty cache on one thread, so a position always gets the same guess.
"""

from ..engine.interface import NEVER, Engine, Poll, SearchSettings, State
from ..errors import NoStrategyError
from ..games.base import Game
from ..games.pegs import Pegs
from .book import OPENER, SECOND_GUESSES

CLASSIC_CAP = 5
GREEDY_RULE = "entropy"
_MEMORY = 64 << 20

# Limits on a position's secrets times its legal guesses, from timings on boards of 2 to 11 pegs.
EXACT_PAIRS = 2_500_000
LOOKAHEAD_PAIRS = {8: 10_000_000, 3: 60_000_000}
# With two colors most feedback cannot occur, so the bounds are weak and the search is far slower.
TWO_COLOR_WEIGHT = 32


def auto_guess(engine: Engine, state: State, cap: int | None, poll: Poll) -> int:
    """Return the guess to play. If it cannot keep a cap, that raises NoStrategyError."""
    if _is_classic(engine.game) and (cap or CLASSIC_CAP) >= CLASSIC_CAP:
        guess = _from_book(engine, state)
        if guess is None:
            guess = searched_guess(engine, state, CLASSIC_CAP, None, poll)
        if guess is not None:
            return guess
    if cap is None and len(state.secrets) <= 2:
        return state.secrets[0]

    pairs = _weight(engine.game, state)
    widths = [width for width, most in LOOKAHEAD_PAIRS.items() if pairs <= most]
    if cap is None and not widths:
        return engine.greedy_guess(GREEDY_RULE, state, poll)
    width = None if pairs <= EXACT_PAIRS else max(widths, default=1)
    guess = searched_guess(engine, state, cap, width, poll)
    if guess is None:
        who = "auto found no strategy that finds" if width else "no strategy finds"
        raise NoStrategyError(f"{who} every secret within {cap} guesses")
    return guess


def searched_guess(
    engine: Engine, state: State, cap: int | None, width: int | None, poll: Poll
) -> int | None:
    """Return the best guess within a cap, if the search finds one."""
    search = engine.new_search(SearchSettings(cap, width, False, _MEMORY, _MEMORY))
    return search.best_guess(state, poll) if search.solve(state, NEVER, poll) < NEVER else None


def _from_book(engine: Engine, state: State) -> int | None:
    """Return the stored guess for one of the classic game's first two moves, if there is one."""
    if engine.game.mode != "normal" or state.played > 1:
        return None
    if state.played == 0:
        return OPENER
    feedback = engine.game.feedback_of(OPENER, state.secrets[0])
    after_opener = engine.split(OPENER, engine.list_codes(secrets=True))[feedback]
    return SECOND_GUESSES.get(feedback) if after_opener == state.secrets else None


def _is_classic(game: Game) -> bool:
    return isinstance(game, Pegs) and (game.pegs, game.colors, game.repeats) == (4, 6, "any")


def _weight(game: Game, state: State) -> int:
    two_colors = isinstance(game, Pegs) and game.colors == 2
    return len(state.secrets) * state.guess_count(game) * (TWO_COLOR_WEIGHT if two_colors else 1)
