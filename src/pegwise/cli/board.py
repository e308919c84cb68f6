"""How codes, advice and reviews look at a terminal. A color always comes with its symbol."""

import os
from collections.abc import Iterator, Sequence

import click

from ..api.suggestions import Rating, Suggestion
from ..games.rules import Feedback, Rules
from ..games.setup import Setup
from ..play.advice import Advice
from ..play.lessons import average
from ..play.review import Review
from ..positions.memory import is_huge
from ..positions.notation import Written
from .display import aligned, can_draw

# Each color's number in the 256-color palette.
_DARK = {"Red": 160, "Blue": 27, "Purple": 91, "Green": 28, "Brown": 94, "Grey": 240, "Teal": 30}
_DARK |= {"Navy": 18, "Olive": 100}
_LIGHT = {"Yellow": 220, "Pink": 218, "Orange": 208, "Cyan": 51, "White": 231, "Lime": 118}
_LIGHT |= {"Sand": 223, "Gold": 178}
REPAIRS_SHOWN = 8
"""Besides the likeliest of each row that these leave out."""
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


def advice_lines(
    rules: Rules, setup: Setup, advice: Advice, rows: Sequence[Written], *, colored: bool
) -> list[str]:
    """Write what `assist` found, given the rows of each board."""
    lines = []
    for number, (board, own) in enumerate(zip(advice.boards or [advice], rows, strict=True), 1):
        if own and rules.headings:
            read = [(guess, rules.read_feedback(feedback)) for guess, feedback in own]
            lines += [*row_lines(rules, read, colored=colored), ""]
        first, *rest = _board_lines(board, own) if board.remaining else mistake_lines(board, own)
        lines += [f"Board {number}: " * bool(advice.boards) + first, *rest]
    if rules.headings and not advice.remaining:
        lines.append("Or the game compares a column by another rule: see --column in --help.")
    rated = [rating_line(rules, setup, rating) for rating in advice.ratings]
    if not (found := advice.suggestions):
        return lines + rated
    columns = {"guess": [each.guess for each in found]}
    if advice.boards:
        columns["fits board"] = [" ".join(map(str, each.fits)) for each in found]
    else:
        columns["fits"] = ["yes" if each.possible else "no" for each in found]
    if any(map(risk, found)):
        columns["in time"] = [percent(each.win_chance) for each in found]
    columns |= {"expected": list(map(_length, found))} if advice.boards else _parts(advice)
    right = [index for index, name in enumerate(columns) if index > 1 and name != "part sizes"]
    table = aligned([list(columns), *zip(*columns.values(), strict=True)], right)
    verdict = "proven best" if found[0].proven else "the best found, not proven best"
    play = f"Play {found[0].guess}: {verdict}.{risk(found[0])}"
    return [*lines, "", *table, "", play, f"It {_prospect(rules, setup, found[0])}.", *rated]


def rating_line(rules: Rules, setup: Setup, rating: Rating) -> str:
    """Compare a player's own guess with the best."""
    cost = _regret(rating.regret, rating.exact)
    return f"{rating.guess} {_prospect(rules, setup, rating)}. {cost}{risk(rating)}"


def _regret(regret: float, is_exact: bool) -> str:
    if regret >= 0.005:
        return f"It costs {'' if is_exact else 'about '}{regret:.2f} guesses more than the best."
    if not is_exact:
        return "It seems about as quick as the best."
    return "It costs under 0.01 guesses more than the best." if regret else "No guess is quicker."


def _prospect(rules: Rules, setup: Setup, guess: Suggestion) -> str:
    if setup.is_adversarial:
        end = f", and wins on guess {guess.expected:.0f}" if guess.expected else ""
        return f"leaves the adversary {guess.largest:,} of the {rules.plural}{end}"
    now = "could win now" if guess.possible else "cannot win now"
    noun = "listed answers" if rules.has_word_lists else rules.plural
    if guess.split == {str(rules.feedbacks[rules.win]): 1}:
        return f"is the only one of the {noun} that fits"
    return f"{now}, and on average leaves {average(guess.expected_size)} of the {noun}"


def risk(suggestion: Suggestion) -> str:
    """Give the chance to win in time, if it is known to be less than certain."""
    chance = suggestion.win_chance
    return "" if chance in (None, 1) else f" Chance to win in time: {percent(chance)}."


def percent(chance: float | None) -> str:
    """Write a chance, so that only a certainty reads as one."""
    if chance is None:
        return "unknown"
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _board_lines(advice: Advice, rows: Written) -> list[str]:
    widened = "No listed answer fits, so this goes on with all the allowed guesses as answers."
    last = (
        f"Solved: {advice.candidates[0]}, on guess {len(rows)}." if advice.solved else _left(advice)
    )
    return [widened, last] if advice.widened and advice.in_dictionary is None else [last]


def _left(advice: Advice) -> str:
    """Say how many secrets are left, and which."""
    count = advice.in_dictionary or advice.remaining
    more = (
        " ..."
        if count > len(advice.candidates if advice.in_dictionary is None else advice.chances)
        else ""
    )
    likeliest = ", ".join(f"{each.secret} {percent(each.chance)}" for each in advice.chances)
    if advice.in_dictionary == 1:
        word = advice.chances[0].secret
        return f"1 word of our dictionary fits: {word}. A real game may know others."
    if advice.in_dictionary:
        return f"{count:,} words of our dictionary fit. Likeliest: {likeliest}{more}"
    left = f"{amount(count, advice.exact)} secret{'s' * (count != 1)} left"
    if len({each.chance for each in advice.chances}) > 1:
        return f"{left}. Likeliest: {likeliest}{more}"
    note = "" if advice.exact else " (an estimate, like the figures below), such as"
    return f"{left}{note}: {_listed(advice.candidates)}{more}"


def review_lines(rules: Rules, moves: Review) -> list[str]:
    """Write a graded game."""
    best, is_listed = "best" if moves.exact else "best found", not is_huge(rules)
    table: list[tuple[str, ...]] = [
        ("", "guess", "feedback", "before", "after", best, "regret", "luck")
    ]
    counted = [True, *(is_listed or move.exact for move in moves[1:]), is_listed or moves.won]
    for number, move in enumerate(moves, 1):
        mark = "" if move.exact else "~"
        counts = amount(move.before, counted[number - 1]), amount(move.after, counted[number])
        figures = f"{mark}{move.regret:.2f}", f"{mark}{move.luck:+z.2f}"
        table.append((str(number), move.guess, move.feedback, *counts, move.best, *figures))
    mark, regret, luck = "" if moves.exact else "~", moves.regret, moves.luck
    return [
        *aligned(table, right=(0, 3, 4, 6, 7)),
        "",
        f"Regret {mark}{regret:.2f}: guesses that your choices cost on average, against the best.",
        f"Luck {mark}{luck:+z.2f}: guesses that the feedback saved you, against the average.",
        *(
            f"Row {number}: the best play after {move.guess} has an exact total of {move.total}."
            for number, move in enumerate(moves, 1)
            if move.total is not None and not move.exact
        ),
        *(["~ marks an estimate: a better guess than the best found may exist."] if mark else []),
        *_lesson_lines(moves),
    ]


def _lesson_lines(moves: Review) -> Iterator[str]:
    yield ""
    for number, (move, lesson) in enumerate(zip(moves, moves.lessons, strict=True), 1):
        if lesson.left:
            more = " ..." * (move.after > sum(map(len, lesson.left)))
            count = amount(move.after, lesson.counts_exact)
            yield f"Row {number} left {count}: {' / '.join(map(_listed, lesson.left))}{more}"
        else:
            yield f"Row {number} won."
        if move.regret >= 0.005 or move.chance_lost >= 0.005:
            label = "Better" if lesson.left else "That was lucky. Safer"
            yield f"  {label}: {move.best}. {lesson.why}"
    if not moves.won:
        yield "The game was not won."
    if played := moves.best_game:
        yield f"pegwise would have taken {len(played)}: {_listed(list(map('='.join, played)))}"


def _listed(codes: Sequence[str]) -> str:
    return (", " if any(" " in code for code in codes) else " ").join(codes)


def mistake_lines(advice: Advice, rows: Written) -> list[str]:
    """Say which changes would mend rows that no secret fits, or else which of them conflict."""
    outside = "No word that we know fits. The rows may be right, and the answer outside our list."
    if advice.outside and not advice.repairs:
        return [outside]
    if not advice.repairs:
        conflict = [f"  row {number}  {'='.join(rows[number - 1])}" for number in advice.conflict]
        certain = "and no single change mends that" if advice.exact else "and no repair was found"
        return [f"No secret fits, {certain}. These rows cannot all be right:", *conflict]
    firsts = {repair.row: repair for repair in reversed(advice.repairs)}.values()
    shown = [r for n, r in enumerate(advice.repairs) if n < REPAIRS_SHOWN or r in firsts]
    table = [
        (
            f"row {repair.row}",
            "=".join(rows[repair.row - 1]),
            f"may be {repair.feedback}",
            f"({repair.reason})",
            f"leaves {amount(repair.remaining, advice.exact)}",
        )
        for repair in shown
    ]
    more = len(advice.repairs) - len(shown)
    return [
        f"{outside}\nIf you did make a slip, any one of these changes would fit a word:"
        if advice.outside
        else "No secret fits. Any one of these changes would mend that, likeliest first:",
        *aligned(table, indent=2),
        *([f"  ... and {more} less likely; --json lists them all"] if more > 0 else []),
        *([] if advice.exact else ["The counts are estimates, and rarer changes may be missing."]),
    ]


def _parts(advice: Advice) -> dict[str, list[str]]:
    """Return the columns that show how each suggestion splits the secrets."""
    found, exact = advice.suggestions, advice.exact
    bits = {"bits": [f"{each.entropy:.2f}" for each in found]}
    if advice.in_dictionary is not None:  # The parts count only the listed answers.
        return bits
    means, largest = [each.expected_size for each in found], max(each.largest for each in found)
    return {
        "parts": [str(each.parts) for each in found],
        "largest": [amount(each.largest, exact) for each in found],
        "expected": [f"{mean:,.1f}" if exact else amount(round(mean), exact) for mean in means],
        **bits,
        "part sizes": [_chart(each, largest) for each in found],
    }


def _chart(suggestion: Suggestion, largest: int) -> str:
    bars = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588" if can_draw() else "_.-=+*%#"
    sizes = sorted(suggestion.split.values(), reverse=True)
    chart = "".join(bars[-(-size * len(bars) // largest) - 1] for size in sizes[:CHART_WIDTH])
    return chart + " ..." * (len(sizes) > CHART_WIDTH)


def _length(suggestion: Suggestion) -> str:
    if suggestion.expected is None:
        return "unknown"
    return f"~{suggestion.expected:.1f}" if suggestion.sampled else f"{suggestion.expected:.3f}"
