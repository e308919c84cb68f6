"""How several boards look at a terminal."""

from collections.abc import Sequence

from ..boards.advice import BoardsAdvice, BoardsSuggestion
from .board import left_lines, mistake_lines, percent
from .display import aligned


def boards_lines(advice: BoardsAdvice, rows: Sequence[Sequence[tuple[str, str]]]) -> list[str]:
    """Write what `assist` found, given the rows of each board."""
    lines = []
    for number, (board, own) in enumerate(zip(advice.boards, rows, strict=True), 1):
        if board.solved:
            first, *rest = [f"Solved: {board.candidates[0]}, on guess {len(own)}."]
        else:
            first, *rest = left_lines(board) if board.remaining else mistake_lines(board, own)
        lines += [f"Board {number}: {first}", *rest]
    if not advice.suggestions:
        return lines
    table = [["guess", "fits board", "expected"]]
    table += [[s.guess, " ".join(map(str, s.fits)), _expected(s)] for s in advice.suggestions]
    chances = [suggestion.win_chance for suggestion in advice.suggestions]
    if any(chance is not None and chance < 1 for chance in chances):
        for row, cell in zip(table, ["in time", *map(percent, chances)], strict=True):
            row.append(cell)
    return [*lines, "", *aligned(table, right=(2, 3)), "", verdict(advice.suggestions[0])]


def verdict(best: BoardsSuggestion) -> str:
    """Say what to play."""
    label = "proven best" if best.proven else "the best found, not proven best"
    is_risky = best.win_chance is not None and best.win_chance < 1
    risk = f" Chance to win in time: {percent(best.win_chance)}." if is_risky else ""
    return f"Play {best.guess}: {label}.{risk}"


def _expected(suggestion: BoardsSuggestion) -> str:
    if suggestion.expected is None:
        return "unknown"
    return f"~{suggestion.expected:.1f}" if suggestion.sampled else f"{suggestion.expected:.3f}"
