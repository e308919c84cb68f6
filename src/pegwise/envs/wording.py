"""A game in words, as a language model is told of it and answers."""

from ..arguments import as_text
from ..errors import IllegalGuessError, PegwiseError, n_guesses
from ..games.rules import Rules
from ..play.replies import guess_in
from .episode import Episode
from .setting import Setting

LISTED_CODES = 300
"""The rules name the guesses of a game that has a list, if they are no more than this."""
MODES = {
    "hard": "A green letter must stay in place, and a yellow one must be used again.",
    "strict": "Each guess must agree with all the feedback so far.",
}
ADVERSARY = "No secret is fixed: each guess gets the feedback that leaves the most secrets."


def described(setting: Setting) -> str:
    """Return the rules."""
    rules, symbols = setting.rules, "".join(setting.rules.symbols())
    if rules.guesses.size <= LISTED_CODES and (rules.has_word_lists or not symbols):
        codes = f"A guess is one of: {', '.join(setting.game.guesses)}."
    elif symbols:
        codes = f"A guess is {rules.length} of the symbols {symbols}"
        codes += ", and must be in the game's list." if rules.has_word_lists else "."
    else:
        codes = "A guess is the name of one of them."
    lines = (
        f"Find the secret within {n_guesses(setting.rows)}. The game is {rules}.",
        codes,
        f"Each guess gets feedback, such as {rules.feedbacks[rules.win // 3]}.",
        rules.feedback_help,
        MODES.get(rules.mode),
        ADVERSARY * setting.start.belief.is_adversarial,
        f"End each reply with one guess in brackets, as in [{rules.example()}]."
        " A reply with no legal guess uses a row, and tells you nothing.",
    )
    return "\n".join(filter(None, lines))


def told(rules: Rules, guess: int, feedback: int) -> str:
    """Say what a guess got."""
    return f"{rules.decode(guess)} gets {rules.feedbacks[feedback]}."


def rows_left(episode: Episode) -> str:
    """Say how many guesses are left."""
    left = episode.setting.rows - len(episode.moves)
    return f"You have {n_guesses(left)} left."


def as_reply(rules: Rules, guess: int) -> str:
    """Write a guess as a model is to."""
    return f"[{rules.decode(guess)}]"


def read_reply(episode: Episode, reply: str) -> tuple[int | None, str]:
    """Return a reply's guess, or else why it has none. That repeats nothing of the reply."""
    rules = episode.setting.rules
    text = guess_in(rules, as_text(reply)) or ""
    try:
        guess = rules.encode_guess(text)
    except PegwiseError:
        if rules.is_well_formed(text):
            return None, "That guess is not in this game's list."
        return None, f"Your reply has no clear guess. End it with one, as in [{rules.example()}]."
    try:
        rules.require_legal(episode.boards.rows, guess)
    except IllegalGuessError as error:
        return None, f"{error}."
    return guess, ""
