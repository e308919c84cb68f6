"""How codes, advice and reviews look at a terminal. A color always comes with its symbol."""

import os
from collections.abc import Sequence

import click

from ..api.suggestions import Suggestion
from ..games.rules import Feedback, Rules
from ..play.advice import Advice
from ..play.review import Move
from ..positions.memory import is_huge
from .display import aligned, can_draw

# Each color's number in the 256-color palette.
_DARK = {"Red": 160, "Blue": 27, "Purple": 91, "Green": 28, "Brown": 94, "Grey": 240, "Teal": 30}
_DARK |= {"Navy": 18, "Olive": 100}
_LIGHT = {"Yellow": 220, "Pink": 218, "Orange": 208, "Cyan": 51, "White": 231, "Lime": 118}
_LIGHT |= {"Sand": 223, "Gold": 178}
REPAIRS_SHOWN = 8
CHART_WIDTH = 20


def _tile(symbol: str, color: str) -> str:
    ink = 16 if color in _LIGHT else 231
    return click.style(f" {symbol} ", bg=(_DARK | _LIGHT)[color], fg=ink, bold=True)


def paint(rules: Rules, code: str, feedback: Feedback | None, *, colored: bool) -> str:
    """Draw a code, with its feedback if it has any."""
    has_tiles = colored and not os.environ.get("NO_COLOR") and not rules.headings
    tiles = rules.colors_of(code, feedback) if has_tiles else ()
    shown = " ".join(_tile(*tile) for tile in tiles) or code
    return shown if feedback is None else f"{shown}  {feedback}"


def row_lines(rules: Rules, rows: Sequence[tuple[str, Feedback]], *, colored: bool) -> list[str]:
    """Draw the rows of a game of items, with each letter of feedback under its column's heading."""
    from rich.cells import cell_len

    table = [[(heading, "") for heading in rules.headings]]
    for guess, feedback in rows:
        tiles = rules.colors_of(guess, feedback)
        marks = "g" * len(tiles) if feedback.won else str(feedback)
        cells = [(f"{m} {text}", color) for m, (text, color) in zip(marks, tiles, strict=True)]
        table.append([(rules.decode(rules.encode_guess(guess)), ""), *cells])
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*table, strict=True)]

    def cell(text: str, color: str, width: int) -> str:
        padded = text + " " * (width - cell_len(text))
        is_tile = color and colored and not os.environ.get("NO_COLOR")
        return _tile(padded, color) if is_tile else f" {padded} "

    return [
        " ".join(cell(*each, width) for each, width in zip(row, widths, strict=True)).rstrip()
        for row in table
    ]


def legend(rules: Rules, *, colored: bool) -> str:
    """Name each symbol's color."""
    pairs = rules.legend()
    return "  ".join(f"{paint(rules, s, None, colored=colored)} {name}" for s, name in pairs)


def amount(count: int, exact: bool) -> str:
    """Write a count, marked if it is an estimate."""
    return f"{count:,}" if exact else f"~{int(float(f'{count:.2g}')):,}"


def advice_lines(advice: Advice, rows: Sequence[tuple[str, str]]) -> list[str]:
    """Write what `assist` found."""
    if advice.remaining == 0:
        return mistake_lines(advice, rows)
    lines = []
    if advice.widened and advice.in_dictionary is None:
        lines.append(
            "No listed answer fits, so this goes on with all the allowed guesses as answers."
        )
    if advice.solved:
        return [*lines, f"Solved: {advice.candidates[0]}, on guess {len(rows)}."]
    lines += left_lines(advice)
    if not advice.suggestions:
        return lines
    best, largest = advice.suggestions[0], max(each.largest for each in advice.suggestions)
    table = [["guess", "fits", "parts", "largest", "expected", "bits", "part sizes"]]
    table += [list(_suggestion_row(each, largest, advice.exact)) for each in advice.suggestions]
    chances = [each.win_chance for each in advice.suggestions]
    if is_risky := any(chance is not None and chance < 1 for chance in chances):
        for row, cell in zip(table, ["in time", *map(percent, chances)], strict=True):
            row.insert(2, cell)
    if advice.in_dictionary is not None:  # The parts count only the listed answers.
        table = [[*row[: 2 + is_risky], row[-2]] for row in table]
    verdict = "proven best" if best.proven else "the best found, not proven best"
    risk = (
        f" Chance to win in time: {percent(best.win_chance)}."
        if is_risky and chances[0] is not None
        else ""
    )
    shown = aligned(table, right=range(2, 6 + is_risky))
    return [*lines, "", *shown, "", f"Play {best.guess}: {verdict}.{risk}"]


def percent(chance: float | None) -> str:
    """Write a chance, so that only a certainty reads as one."""
    if chance is None:
        return "unknown"
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def left_lines(advice: Advice) -> list[str]:
    """Say how many secrets are left, and which."""
    count = advice.in_dictionary or advice.remaining
    more = (
        " ..."
        if count > len(advice.candidates if advice.in_dictionary is None else advice.chances)
        else ""
    )
    likeliest = ", ".join(f"{each.secret} {percent(each.chance)}" for each in advice.chances)
    if advice.in_dictionary == 1:
        return [
            f"1 word of our dictionary fits: {advice.chances[0].secret}."
            " A real game may know others."
        ]
    if advice.in_dictionary:
        return [f"{count:,} words of our dictionary fit. Likeliest: {likeliest}{more}"]
    left = f"{amount(count, advice.exact)} secret{'s' * (count != 1)} left"
    if len({each.chance for each in advice.chances}) > 1:
        return [f"{left}. Likeliest: {likeliest}{more}"]
    note = "" if advice.exact else " (an estimate, like the figures below), such as"
    gap = ", " if any(" " in code for code in advice.candidates) else " "
    return [f"{left}{note}: {gap.join(advice.candidates)}{more}"]


def review_lines(rules: Rules, moves: Sequence[Move]) -> list[str]:
    """Write a graded game."""
    best = "best" if all(move.exact for move in moves) else "best found"
    table: list[tuple[str, ...]] = [
        ("", "guess", "feedback", "before", "after", best, "regret", "luck")
    ]
    for number, move in enumerate(moves, 1):
        mark = "" if move.exact else "~"
        counted, won = move.exact or not is_huge(rules), rules.read_feedback(move.feedback).won
        counts = amount(move.before, counted or number == 1), amount(move.after, counted or won)
        figures = f"{mark}{move.regret:.2f}", f"{mark}{move.luck:+z.2f}"
        table.append((str(number), move.guess, move.feedback, *counts, move.best, *figures))
    mark = "" if all(move.exact for move in moves) else "~"
    regret, luck = sum(move.regret for move in moves), sum(move.luck for move in moves)
    return [
        *aligned(table, right=(0, 3, 4, 6, 7)),
        "",
        f"Regret {mark}{regret:.2f}: guesses that your choices cost on average, against the best.",
        f"Luck {mark}{luck:+z.2f}: guesses that the feedback saved you, against the average.",
        *(
            f"Row {number} lowered the chance to win in time by {percent(move.chance_lost)}."
            for number, move in enumerate(moves, 1)
            if move.chance_lost >= 0.005
        ),
        *(
            f"Row {number}: the best play after {move.guess} has an exact total of {move.total}."
            for number, move in enumerate(moves, 1)
            if move.total is not None and not move.exact
        ),
        *(["~ marks an estimate: a better guess than the best found may exist."] if mark else []),
    ]


def mistake_lines(advice: Advice, rows: Sequence[tuple[str, str]]) -> list[str]:
    """Say which changes would mend rows that no secret fits, or else which of them conflict."""
    outside = "No word that we know fits. The rows may be right, and the answer outside our list."
    if advice.outside and not advice.repairs:
        return [outside]
    if not advice.repairs:
        conflict = [f"  row {number}  {'='.join(rows[number - 1])}" for number in advice.conflict]
        certain = "and no single change mends that" if advice.exact else "and no repair was found"
        return [f"No secret fits, {certain}. These rows cannot all be right:", *conflict]
    table = [
        (
            f"row {repair.row}",
            "=".join(rows[repair.row - 1]),
            f"may be {repair.feedback}",
            f"({repair.reason})",
            f"leaves {amount(repair.remaining, advice.exact)}",
        )
        for repair in advice.repairs
    ]
    more = len(table) - REPAIRS_SHOWN
    return [
        f"{outside}\nIf you did make a slip, any one of these changes would fit a word:"
        if advice.outside
        else "No secret fits. Any one of these changes would mend that, likeliest first:",
        *aligned(table[:REPAIRS_SHOWN], indent=2),
        *([f"  ... and {more} less likely; --json lists them all"] if more > 0 else []),
        *([] if advice.exact else ["The counts are estimates, and rarer changes may be missing."]),
    ]


def _suggestion_row(suggestion: Suggestion, largest: int, exact: bool) -> tuple[str, ...]:
    bars = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588" if can_draw() else "_.-=+*%#"
    sizes = sorted(suggestion.split.values(), reverse=True)
    chart = "".join(bars[-(-size * len(bars) // largest) - 1] for size in sizes[:CHART_WIDTH])
    expected = suggestion.expected_size
    return (
        suggestion.guess,
        "yes" if suggestion.possible else "no",
        str(suggestion.parts),
        amount(suggestion.largest, exact),
        f"{expected:,.1f}" if exact else amount(round(expected), exact),
        f"{suggestion.entropy:.2f}",
        chart + " ..." * (len(sizes) > CHART_WIDTH),
    )
