"""How codes and figures look in a notebook. Any text that is not `Markup` is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .games.rules import Feedback, Rules

_ON_DARK = {"Red": "#d42a33", "Blue": "#1f66e0", "Purple": "#8442cf", "Green": "#15803f"}
_ON_DARK |= {"Brown": "#875330", "Grey": "#676d79", "Teal": "#0c7675", "Navy": "#283f96"}
_ON_DARK |= {"Olive": "#6e7016"}
_ON_LIGHT = {"Yellow": "#f7ce3e", "Pink": "#f9a3cd", "Orange": "#f5862b", "Cyan": "#55d8ec"}
_ON_LIGHT |= {"White": "#f4f4f2", "Lime": "#aee545", "Sand": "#dcc59b", "Gold": "#e3b93c"}
COLORS = _ON_DARK | _ON_LIGHT
_PIECE = "display:inline-block;min-width:1.7em;line-height:1.7;margin:1px;text-align:center"
_BAR_PIXELS = 240


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


def code(rules: Rules, text: str, feedback: Feedback | None = None) -> Markup:
    """Draw a code as round pegs or, where its feedback gives the colors, as square tiles."""
    pieces = _pieces(rules.colors_of(text, feedback), is_round=bool(rules.legend()))
    name = f"<code>{escape(text)}</code>" if rules.headings or not pieces else ""
    return Markup(name + pieces)


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """Draw a table under a line of text."""
    lines = [_row("th", head) if head else "", *(_row("td", row) for row in rows)]
    # These classes keep a notebook from reading text between dollar signs as mathematics.
    return Markup(
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p>'
        f"<table>{''.join(lines)}</table></div>"
    )


def game(rules: Rules) -> Markup:
    """Draw a game's size and colors."""
    rows: list[list[object]] = [["secrets", rules.secrets.size], ["guesses", rules.guesses.size]]
    if legend := rules.legend():
        rows.append(["colors", _pieces(legend, is_round=True)])
    guess, secret = rules.decode(rules.secrets[rules.secrets.size // 5]), rules.example()
    feedback = rules.score(guess, secret)
    example = (
        f"{code(rules, guess, feedback)} gets {escape(str(feedback))} from {code(rules, secret)}"
    )
    return table(str(rules), [], [*rows, ["example", Markup(example)]])


def position(rules: Rules, rows: Iterable[tuple[str, Feedback]], count: int, exact: bool) -> Markup:
    """Draw the rows of a game, and say what they leave."""
    left = f"{'' if exact else 'about '}{count:,} secret{'s' * (count != 1)} left"
    return table(f"{rules}: {left}", [], ([code(rules, *row), str(row[1])] for row in rows))


def tree(rules: Rules, caption: str, opener: str, distribution: Sequence[int]) -> Markup:
    """Draw a strategy's opener, and the games that it wins on each guess."""

    def bar(games: int) -> Markup:
        # The sanitizer of an untrusted notebook drops any width that is not a plain length.
        look = f"width:{ceil(_BAR_PIXELS * games / max(distribution))}px;height:1em"
        return Markup(f'<div style="{look};background:{_ON_DARK["Blue"]}"></div>')

    rows = ([guesses, games, bar(games)] for guesses, games in enumerate(distribution, 1))
    start = table(caption, [], [["opener", code(rules, opener)]])
    return Markup(start + table("", ["guesses", "games", ""], rows))


def _pieces(colored: Iterable[tuple[str, str]], *, is_round: bool) -> Markup:
    def piece(symbol: str, color: str) -> str:
        ink, radius = "#14171f" if color in _ON_LIGHT else "#fff", "50%" if is_round else "2px"
        look = f"background:{(_ON_DARK | _ON_LIGHT)[color]};color:{ink};border-radius:{radius}"
        return f'<b style="{_PIECE};{look}">{escape(symbol)}</b>'

    return Markup("".join(piece(*each) for each in colored))


def _row(tag: str, cells: Iterable[object]) -> str:
    def content(cell: object) -> str:
        if isinstance(cell, Markup):
            return cell
        return f"{cell:,}" if isinstance(cell, int) else escape(str(cell))

    return f"<tr>{''.join(f'<{tag}>{content(cell)}</{tag}>' for cell in cells)}</tr>"
