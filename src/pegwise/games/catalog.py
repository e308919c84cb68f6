"""Choosing a game by name and options, or from a file's description of it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ..arguments import as_flag, as_text
from ..errors import OptionError, PegwiseError, UnreadableError, quoted
from ..exits import say
from .game import Game, Items, Pegs, Words, game_of, rules_of, with_setup
from .setup import Setup

if TYPE_CHECKING:
    from ..files import Path
    from .item_sources import ColumnRules, ItemSource
    from .words import WordSource

Options = Mapping[str, Any]
"""Those of `OPTIONS`, besides the name, that were given."""

_SPELLING = ("alphabet", "same", "ignore_accents")
_LISTS = ("answers", "guesses")
_WORD_OPTIONS = ("length", "mode", "feedback", *_SPELLING)
_BELONGS_TO = {
    **dict.fromkeys(("repeats", "symbols"), "pegs"),
    **dict.fromkeys(("length", *_SPELLING), "the words of --answers or --guesses"),
    **dict.fromkeys(_LISTS, "a word game"),
    "feedback": "pegs and words",
    "column": "--items",
}


def only(options: Options, name: str, *known: str) -> Options:
    """Return the options, if the game called `name` knows them all."""
    for option in options:
        if option not in known:
            owner = _BELONGS_TO.get(option, "other games")
            raise OptionError(f"--{option.replace('_', '-')} is for {owner}, not for {name}")
    return options


def _board(pegs: int, colors: int, options: Options) -> Game:
    return Pegs(pegs, colors, **only(options, "pegs", "repeats", "symbols", "mode", "feedback"))


def _named_board(pegs: int, colors: int, options: Options, **usual: str) -> Game:
    if options.get("repeats", usual["repeats"]) != usual["repeats"]:
        raise OptionError(
            f"this game is played with --repeats {usual['repeats']};"
            f" for other rules use --game {pegs}x{colors}"
        )
    return _board(pegs, colors, {**usual, **options})


def _word_game(setup: Setup, feedback: str | None, options: Options) -> Game:
    """Return a named word game: on the lists that are given, or else on the built-in ones."""
    from .dictionary import built_in_words

    if feedback and options.get("feedback", feedback) != feedback:
        raise OptionError(f"this game is played with --feedback {feedback}")
    given = {"feedback": feedback or "full", **options}
    if options.keys() & _LISTS:
        words = Words(**only(given, "a word game", *_LISTS, *_WORD_OPTIONS))
    else:
        given = {name: value for name, value in given.items() if (name, value) != ("length", 5)}
        words = Words(*map(built_in_words, _LISTS), **only(given, "our lists", "mode", "feedback"))
    return with_setup(words, setup.changed(rules_of(words)))


def _nerdle(length: int, options: Options) -> Game:
    from .nerdle import ALPHABET, equations

    return Words(equations(length), alphabet=ALPHABET, **only(options, "nerdle", "mode"))


NAMED_GAMES: dict[str, Callable[[Options], Game]] = {
    "classic": partial(_named_board, 4, 6, repeats="any"),
    "super": partial(_named_board, 5, 8, repeats="any"),
    "bulls-and-cows": partial(_named_board, 4, 10, repeats="none", symbols="0123456789"),
    "wordle": partial(_word_game, Setup(), None),
    "dordle": partial(_word_game, Setup(boards=2), None),
    "quordle": partial(_word_game, Setup(boards=4), None),
    "octordle": partial(_word_game, Setup(boards=8), None),
    "absurdle": partial(_word_game, Setup(codemaker="adversary"), None),
    "word500": partial(_word_game, Setup(rows=8), "keys"),
    "fallout": partial(_word_game, Setup(rows=4), "black"),
    "nerdle": partial(_nerdle, 8),
    "mini-nerdle": partial(_nerdle, 6),
}
"""What `--game` knows, besides boards. A function here imports its rules only when it is called."""

OPTIONS: dict[str, tuple[str, type, str]] = {
    "game": ("NAME", str, f"PEGSxCOLORS (default 4x6), {', '.join(NAMED_GAMES)}."),
    "repeats": ("WHERE", str, "Where a color may repeat: any (default), guesses or none."),
    "symbols": ("TEXT", str, "One letter or digit a color, such as RBPYGK."),
    "answers": ("FILE", str, "Play a word game, or the named one, with these answers."),
    "guesses": ("FILE", str, "The words that may be guessed, besides the answers."),
    "length": ("N", int, "Take only the words of this length from the lists."),
    "mode": ("MODE", str, "normal (default), hard (words only) or strict."),
    "feedback": ("KIND", str, "full (default), keys (Word500), black (Fallout) or count (Jotto)."),
    "alphabet": ("TEXT", str, "Symbols that words may hold besides letters, such as 0123456789."),
    "same": ("PAIRS", str, "Letters of words that count as one, such as I=ı,İ=i."),
    "ignore_accents": ("", bool, "In words, a letter with an accent counts as the plain letter."),
    "items": (
        "FILE",
        str,
        "Play a table of items, as in LoLdle. FILE#NAME,COLUMN,... chooses its columns.",
    ),
    "column": (
        "HEADING=RULE",
        list,
        "How a column of items is compared: text, list[:MARK], number, year, date:FORMAT,"
        " order:A,B,C, within:N, near:N or swap:OTHER. May be repeated.",
    ),
    "table": (
        "FILE",
        str,
        "Play any game, from CSV: secrets across the top, guesses down the side.",
    ),
}
"""The flags that choose a game, each with its value, type and help. A `bool` takes no value, and
like the others is None unless it is given."""


def game(
    name: str | None = None,
    *,
    repeats: str | None = None,
    symbols: str | None = None,
    answers: "WordSource | None" = None,
    guesses: "WordSource | None" = None,
    length: int | None = None,
    mode: str | None = None,
    feedback: str | None = None,
    alphabet: str | None = None,
    table: "Path | None" = None,
    same: str | None = None,
    ignore_accents: bool = False,
    items: "ItemSource | None" = None,
    column: "ColumnRules | None" = None,
) -> Game:
    """Return the game that the command line's `--game` and its companion options describe."""
    switch = as_flag("ignore_accents", ignore_accents) or None
    return _chosen({**locals(), "game": name, "ignore_accents": switch})


def from_flags(flags: Mapping[str, Any]) -> Game:
    """Return the game for a command's values of `OPTIONS`, and say what was taken from a table."""
    if taken := rules_of(chosen := _chosen(flags)).taken():
        say(taken)
    return chosen


def _chosen(flags: Mapping[str, Any]) -> Game:
    options = {name: flags[name] for name in OPTIONS if flags[name] is not None}
    name = options.pop("game", None)
    own = [option for option in ("table", "items") if option in options]
    if own and name is not None:
        raise OptionError(f"--{own[0]} makes a game of its own, so leave out --game")
    if "table" in own:
        from ..resources import checked_memory
        from .table_file import from_grid

        only(options, "a table", "table", "mode")
        memory = checked_memory(flags.get("memory"))
        return game_of(from_grid(options["table"], options.get("mode", "normal"), memory))
    if "items" in own:
        return Items(**only(options, "items", "items", "column", "mode"))
    if "column" in options:
        raise OptionError("--column needs the --items that it is about")
    usual = "wordle" if options.keys() & _LISTS else "4x6"
    key = usual if name is None else as_text(name).strip().lower()
    if key in NAMED_GAMES:
        return NAMED_GAMES[key](options)
    sizes = key.replace("\u00d7", "x").split("x")
    if len(sizes) != 2 or not all(size.isdecimal() and len(size) < 9 for size in sizes):
        raise OptionError(
            f"unknown game {quoted(key)}: write PEGSxCOLORS, as in 4x6,"
            f" or one of {', '.join(NAMED_GAMES)}"
        )
    return _board(int(sizes[0]), int(sizes[1]), options)


def require_same(flags: Mapping[str, Any], saved: Game) -> None:
    """Refuse values of `OPTIONS` that contradict the game of a file."""
    loose = ("repeats", "symbols", "mode", "feedback")
    asked = {name: flags[name] for name in loose if flags[name] is not None}
    if any(flags[name] is not None for name in OPTIONS if name not in loose):
        # What has a default of its own is compared only if it was given, or the name fixes it.
        fixed = ["repeats"] if (flags["game"] or "").strip().lower() in NAMED_GAMES else []
        named = {"rules": None} | rules_of(_chosen(flags)).folded().to_json()
        asked |= {name: named[name] for name in named if name not in loose or name in fixed}
    if not asked:
        return
    if asked.get("feedback") == "keys" and isinstance(saved, Pegs):
        asked["feedback"] = "full"
    stored = {"feedback": "full"} | rules_of(saved).folded().to_json()
    if any(stored.get(name) != value for name, value in asked.items()):
        raise OptionError(f"the file is for {saved}, which the game options contradict")


def from_json(stored: object, key: str = "game") -> Game:
    """Return the game that `Rules.to_json` described. A message names the key that held it."""
    if not isinstance(stored, dict) or stored.get("kind") not in tuple(_READERS):
        kinds = ", ".join(_READERS)
        raise UnreadableError(f'"{key}" must be an object whose "kind" is one of {kinds}')
    try:
        return _READERS[stored["kind"]](stored)
    except KeyError as missing:
        raise UnreadableError(f'"{key}" lacks "{missing.args[0]}"') from None
    except PegwiseError as error:
        raise UnreadableError(f'in "{key}": {error}') from None


def _stored_board(stored: Options) -> Game:
    options = {name: stored[name] for name in ("repeats", "symbols", "mode")}
    feedback = stored.get("feedback", "full")
    return Pegs(stored["pegs"], stored["colors"], **options, feedback=feedback)


def _stored_words(stored: Options) -> Game:
    # Text would be taken for the name of a file.
    if not isinstance(stored["answers"], list) or not isinstance(stored["guesses"], list):
        raise UnreadableError('"answers" and "guesses" must be lists')
    if not isinstance(stored.get("ignore_accents", False), bool):
        raise UnreadableError('"ignore_accents" must be true or false')
    options = {name: stored[name] for name in ("feedback", *_SPELLING) if name in stored}
    return Words(stored["answers"], stored["guesses"] or None, mode=stored["mode"], **options)


def _stored_table(stored: Options) -> Game:
    from .table import from_json

    return game_of(from_json(stored))


def _stored_items(stored: Options) -> Game:
    from .items import from_json

    return game_of(from_json(stored), Items)


_READERS: dict[str, Callable[[Options], Game]] = {
    "pegs": _stored_board,
    "words": _stored_words,
    "table": _stored_table,
    "items": _stored_items,
}
