"""Choosing a game by name and options, or from a file's description of it."""

from ..errors import OptionError, PegwiseError, UnreadableError, quoted
from .base import Game, as_text
from .pegs import Pegs

# Name: pegs, colors, repeats, default symbols.
_NAMED_BOARDS = {
    "classic": (4, 6, "any", None),
    "super": (5, 8, "any", None),
    "bulls-and-cows": (4, 10, "none", "0123456789"),
}

OPTIONS = {
    "game": ("NAME", "PEGSxCOLORS (default 4x6), classic, super or bulls-and-cows."),
    "repeats": ("WHERE", "Where a color may repeat: any (default), guesses or none."),
    "symbols": ("TEXT", "One letter or digit a color, such as RBPYGK."),
    "mode": ("MODE", "normal (default), or strict: every guess agrees with all feedback so far."),
}
"""The flags that choose a game, with their help, for both programs."""


def game(
    name: str | None = None,
    *,
    repeats: str | None = None,
    symbols: str | None = None,
    mode: str | None = None,
) -> Game:
    """Return the game that the command line's `--game` and its companion options describe."""
    key = (
        "4x6"
        if name is None
        else as_text(name).strip().lower().replace("\N{MULTIPLICATION SIGN}", "x")
    )
    if key in _NAMED_BOARDS:
        pegs, colors, fixed, usual_symbols = _NAMED_BOARDS[key]
        if repeats not in (None, fixed):
            raise OptionError(
                f"{key} is played with --repeats {fixed};"
                f" for other rules use --game {pegs}x{colors}"
            )
        repeats, symbols = fixed, usual_symbols if symbols is None else symbols
    else:
        sizes = key.split("x")
        if len(sizes) != 2 or not all(size.isdecimal() and len(size) < 9 for size in sizes):
            raise OptionError(
                f"unknown game {quoted(name)}: write PEGSxCOLORS, as in 4x6,"
                f" or one of {', '.join(_NAMED_BOARDS)}"
            )
        pegs, colors = map(int, sizes)
    return Pegs(
        pegs,
        colors,
        repeats="any" if repeats is None else repeats,
        symbols=symbols,
        mode="normal" if mode is None else mode,
    )


def from_flags(flags: dict[str, str | None]) -> Game:
    """Return the game for the values of `OPTIONS`."""
    return game(flags["game"], **{name: flags[name] for name in OPTIONS if name != "game"})


def require_same(flags: dict[str, str | None], saved: Game) -> None:
    """Refuse values of `OPTIONS` that contradict the game of a file."""
    rules = saved.to_json()
    asked = {
        name: flags[name] for name in ("repeats", "symbols", "mode") if flags[name] is not None
    }
    if flags["game"] is not None:
        named = from_flags(flags).to_json()
        fixed = ["repeats"] if flags["game"].lower() in _NAMED_BOARDS else []
        asked |= {name: str(named[name]) for name in ("kind", "pegs", "colors", *fixed)}
    if any(str(rules.get(name)) != value for name, value in asked.items()):
        raise OptionError(f"the file is for {saved}, which the game options contradict")


def from_json(rules: object) -> Game:
    """Return the game that `Game.to_json` described."""
    if not isinstance(rules, dict) or rules.get("kind") != "pegs":
        raise UnreadableError('"game" must be an object whose "kind" is "pegs"')
    try:
        return Pegs(
            rules["pegs"],
            rules["colors"],
            repeats=rules["repeats"],
            symbols=rules["symbols"],
            mode=rules["mode"],
        )
    except KeyError as missing:
        raise UnreadableError(f'"game" lacks "{missing.args[0]}"') from None
    except PegwiseError as error:
        raise UnreadableError(f'in "game": {error}') from None
