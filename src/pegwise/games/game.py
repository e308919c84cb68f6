"""The public classes of games. Each is a small face on its `Rules`.

The rules of words and tables load only when they are asked for, so that the solver starts quickly.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, cast, overload

from ..arguments import as_text, one_of
from ..errors import OptionError, PegwiseError, quoted
from .pegs import PegFeedback, PegRules
from .rules import CodeList, Feedback, Rules
from .setup import ALONE, Setup

if TYPE_CHECKING:
    from .item_sources import ColumnRules, ItemSource
    from .items import ItemRules
    from .wordle import WordFeedback
    from .words import WordRules, WordSource

FEEDBACKS = ("full", "keys", "black", "count")
"""`full` is keys for pegs, and colors for words."""


class Codes(Sequence[str]):
    """The secrets or the guesses of a game, in order, as text. They are computed on demand."""

    def __init__(self, rules: Rules, codes: CodeList) -> None:
        self._rules, self._codes = rules, codes

    def __len__(self) -> int:
        return len(self._codes)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        chosen = range(self._codes.size)[index]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        return self._rules.decode(self._codes[chosen])

    def __iter__(self) -> Iterator[str]:
        return map(self._rules.decode, self._codes)

    def __contains__(self, value: object) -> bool:
        return self._find(value) is not None

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Return the index of a code, without going through the list."""
        found = self._find(value)
        if found is None or found not in range(self._codes.size)[start:stop]:
            raise ValueError(f"{quoted(value)} is not in the list")
        return found

    def __repr__(self) -> str:
        return f"<{len(self):,} codes, {self[0]} to {self[-1]}>"

    def _find(self, value: object) -> int | None:
        try:
            return self._codes.find(self._rules.encode_guess(as_text(value)))
        except PegwiseError:
            return None


class Game:
    """A set of secrets, a set of allowed guesses that includes them, and a rule for feedback.

    Games are immutable, and equal when their rules are. A named one may also have its own rows,
    boards or codemaker.
    """

    _setup = ALONE

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.kind, self.mode, self.length = rules.kind, rules.mode, rules.length
        self.secrets, self.guesses = Codes(rules, rules.secrets), Codes(rules, rules.guesses)
        self.feedbacks = rules.feedbacks
        """Every kind of feedback, in the order that arrays use. The win is last."""

    def score(self, guess: str, secret: str) -> Feedback:
        """Return the feedback that `guess` gets when the secret is `secret`."""
        return self._rules.score(guess, secret)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self._rules, self._setup) == (
            other._rules,
            other._setup,
        )

    def __deepcopy__(self, _: object) -> "Game":
        return self

    def __hash__(self) -> int:
        return hash(self._rules)

    def __str__(self) -> str:
        return str(self._rules)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def _repr_html_(self) -> str:
        from .. import notebook

        return notebook.game(self._rules)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise AttributeError(f"a game is immutable, so {name} cannot be changed")
        super().__setattr__(name, value)


def rules_of(game: Game) -> Rules:
    """Return the inside of a game that a program gave, and refuse anything else."""
    if not isinstance(game, Game):
        raise OptionError(f"expected a game, such as Pegs(4, 6); not {quoted(game)}")
    return game._rules  # noqa: SLF001  This is the one way in.


def setup_of(game: Game, boards: object = None, codemaker: object = None) -> Setup:
    """Return how a game is played, with any options that change that."""
    rules = rules_of(game)
    return game._setup.changed(rules, boards, codemaker)  # noqa: SLF001


def with_setup(game: Game, setup: Setup) -> Game:
    """Return the same game, played in another way."""
    other = type(game).__new__(type(game))
    vars(other).update(vars(game), _setup=setup)
    return other


class Pegs(Game):
    """A board of `pegs` holes and `colors` colors.

    `repeats` says where a color may occur twice: in `any` code, in `guesses` only, or in `none`.
    `symbols` has one letter or digit a color. In `strict` mode a guess must agree with all the
    feedback so far. With `feedback="black"` only the blacks are told, and with `"count"` only the
    sum of blacks and whites.
    """

    feedbacks: Sequence[PegFeedback]

    def __init__(
        self,
        pegs: int = 4,
        colors: int = 6,
        *,
        repeats: str = "any",
        symbols: str | None = None,
        mode: str = "normal",
        feedback: str = "full",
    ) -> None:
        board = PegRules(pegs, colors, repeats, symbols, mode)
        self.pegs, self.colors = board.pegs, board.colors
        self.repeats, self.symbols = board.repeats, board.symbols()
        self.feedback = one_of("the feedback", feedback, FEEDBACKS).replace("keys", "full")
        if self.feedback == "full":
            super().__init__(board)
        else:
            from .listed_pegs import BY_FEEDBACK

            super().__init__(BY_FEEDBACK[feedback](board))

    def score(self, guess: str, secret: str) -> PegFeedback:
        """Return the feedback that `guess` gets when the secret is `secret`."""
        return cast("PegFeedback", super().score(guess, secret))

    def __repr__(self) -> str:
        feedback = "" if self.feedback == "full" else f", feedback={self.feedback!r}"
        return (
            f"Pegs({self.pegs}, {self.colors}, repeats={self.repeats!r},"
            f" symbols={self.symbols!r}, mode={self.mode!r}{feedback})"
        )


class Words(Game):
    """A word game. Answers are always allowed guesses, and either list may stand alone.

    `length` picks the words of that length from longer lists, and `alphabet` has the symbols that
    words may hold besides letters. In `strict` mode a guess must agree with all the feedback so
    far. In `hard` mode greens stay in place, and each letter is reused as often as one earlier
    guess showed it green or yellow. The other kinds of `feedback` only count: `"keys"` the letters
    in place and those elsewhere, `"black"` those in place, and `"count"` those in common.

    `same` has pairs of letters that count as one, as in "I=ı,İ=i", and with `ignore_accents` é
    counts as e. Words are shown as their list spells them, in lower case.
    """

    feedbacks: "Sequence[WordFeedback]"
    feedback = "full"

    def __init__(
        self,
        answers: "WordSource | None" = None,
        guesses: "WordSource | None" = None,
        *,
        length: int | None = None,
        mode: str = "normal",
        feedback: str = "full",
        alphabet: str | None = None,
        same: str | None = None,
        ignore_accents: bool = False,
    ) -> None:
        from .letters import spelling_for

        self.feedback = one_of("the feedback", feedback, FEEDBACKS)
        sources = [source for source in (answers, guesses) if source is not None]
        spelling = spelling_for(alphabet, same, ignore_accents)
        super().__init__(
            _word_rules(feedback, spelling.alphabet).from_lists(sources, length, spelling, mode)
        )

    def score(self, guess: str, secret: str) -> "WordFeedback":
        """Return the feedback that `guess` gets from `secret`. Any two allowed words will do."""
        return cast("WordFeedback", super().score(guess, secret))


def _word_rules(feedback: str, alphabet: str) -> "type[WordRules]":
    if feedback == "full":
        from .nerdle import ALPHABET, Nerdle
        from .wordle import Wordle

        return Nerdle if alphabet == ALPHABET else Wordle
    from .counted_words import BY_FEEDBACK

    return BY_FEEDBACK[feedback]


class Custom(Game):
    """Any game. `score(guess, secret)` returns the feedback, as anything that has a `str()`.

    Codes are strings. Guessing the secret wins, whatever `score` says, and the secrets are always
    allowed guesses. `score` is called once for each pair, and is not kept.
    """

    def __init__(
        self,
        secrets: Iterable[str],
        score: Callable[[str, str], object],
        *,
        guesses: Iterable[str] | None = None,
        mode: str = "normal",
    ) -> None:
        from .table import TableRules, tabulated

        super().__init__(TableRules(*tabulated(secrets, score, guesses, mode)))


class Items(Game):
    """A table with one item a row: a file, or mappings with the name first.

    `FILE#NAME,COLUMN,...` chooses a file's columns. `column` has the rule of any column, by its
    heading, as in `{"Rank": "order:Low,Mid,High"}`. Feedback has a letter for each column: g the
    same, y partly, b different, and h or l as the secret's is higher or lower.
    """

    def __init__(
        self, items: "ItemSource", *, column: "ColumnRules | None" = None, mode: str = "normal"
    ) -> None:
        from .item_sources import from_source

        super().__init__(from_source(items, column, mode))

    @property
    def columns(self) -> dict[str, str]:
        """The rule of each column that is compared, by its heading."""
        return cast("ItemRules", self._rules).rules_by_heading()


def game_of(rules: Rules, kind: type[Game] = Custom) -> Game:
    """Return the game of rules that are already made."""
    game = kind.__new__(kind)
    Game.__init__(game, rules)
    return game
