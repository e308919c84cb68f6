"""Write the books of src/pegwise/games/books/, or with `wordle` list the best real openers.

A book has a line for each large position of an optimal tree: its guess, its total, its longest
game, and the feedbacks before it.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pegwise
from pegwise.engine.interface import keep_going
from pegwise.evaluation.aim import Aim
from pegwise.evaluation.means import Means
from pegwise.games.books import BOOKS
from pegwise.games.game import rules_of
from pegwise.games.rules import MODES
from pegwise.games.setup import ALONE
from pegwise.positions.start import elsewhere

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "src/pegwise/games/books"
PROMISING, WIDTH, MEMORY = 24, 8, 1 << 30

Rows = list[tuple[str, str]]


def lines_of(tree: pegwise.Tree, is_wanted: Callable[[Rows, int], bool]) -> str:
    """Return the book of the positions that are wanted, given their rows and secrets."""

    lengths = {str(game["secret"]): int(str(game["length"])) for game in tree.games()}

    def lines(node: pegwise.Node, rows: Rows, secrets: list[str]) -> Iterator[str]:
        if not is_wanted(rows, len(secrets)):
            return
        games = [lengths[secret] for secret in secrets]
        total, path = sum(games) - len(rows) * len(games), [feedback for _, feedback in rows]
        yield " ".join([node.guess, str(total), str(max(games)), *path]) + "\n"
        got = [str(tree.game.score(node.guess, secret)) for secret in secrets]
        for feedback, child in node.next.items():
            part = [secret for secret, own in zip(secrets, got, strict=True) if own == feedback]
            yield from lines(child, [*rows, (node.guess, str(feedback))], part)

    return "".join(lines(tree.root, [], list(tree.game.secrets)))


def classic() -> str:
    """The search finds the rest in a millisecond, so only the first two guesses are kept."""
    tree = pegwise.build(pegwise.Pegs(4, 6), "optimal", max_guesses=BOOKS[4, 6].cap, threads=1)
    return lines_of(tree, lambda rows, _: len(rows) < 2)


def super_mastermind() -> str:
    """The evaluator solves a position of few secrets, but a tie could make a game longer."""
    tree = pegwise.load(ROOT / "records/5x8.json.gz")

    def is_wanted(rows: Rows, secrets: int) -> bool:
        if secrets >= 40:
            return True
        if len(rows) + secrets <= tree.worst:
            return False
        position = pegwise.Position(tree.game, rows)
        return pegwise.build(position, "optimal", threads=1).worst > tree.worst

    return lines_of(tree, is_wanted)


def real_wordle(mode: str) -> list[str]:
    """Return the best three of the most promising openers, each followed by a lookahead."""
    rules = rules_of(pegwise.game("wordle", mode=mode))
    (start,) = elsewhere(rules, ALONE, [], None, None)
    aim = Aim.of_advice(start, ALONE.usual_rows(rules))
    means, state = Means(start.rules, start.belief.weights, aim, MEMORY), aim.narrowed(start).state
    openers = means.search(PROMISING, aim.rows).promising(state, keep_going)
    search, allowed = means.search(WIDTH, aim.rows), aim.suggestable(start)
    totals = {g: search.total(state, g, keep_going) for g in openers if g in allowed}
    return [start.rules.decode(guess) for guess in sorted(totals, key=totals.__getitem__)[:3]]


if __name__ == "__main__":
    if sys.argv[1:] == ["wordle"]:
        print({mode: real_wordle(mode) for mode in MODES})
    else:
        for name, make in (("4x6", classic), ("5x8", super_mastermind)):
            (FOLDER / f"{name}.txt").write_text(make(), "ascii", newline="\n")
