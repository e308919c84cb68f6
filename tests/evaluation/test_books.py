"""The stored moves are those of their trees, and are called proven only where they are."""

from importlib import import_module
from pathlib import Path

import pytest

import pegwise
from pegwise import Match, Pegs, Position
from pegwise.evaluation import book
from pegwise.games.books import BOOKS

ROOT = Path(__file__).parents[2]
SUPER = pegwise.game("super")
ENTRIES = BOOKS[5, 8].entries


def position_after(game, entries, path):
    return Position(game, [(entries[path[:n]].guess, got) for n, got in enumerate(path)])


def test_the_classic_book_is_optimal_within_its_cap():
    entries = BOOKS[4, 6].entries
    assert (len(entries), entries[()].total) == (14, 5626)
    for path, entry in entries.items():
        position = position_after(Pegs(), entries, path)
        for opener in (entry.guess, None):
            tree = pegwise.build(position, "optimal", opener=opener, max_guesses=5)
            assert tree.total == entry.total + len(path) * position.count


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / "records").exists(), reason="the sdist has no records")
def test_the_book_of_super_mastermind_is_that_of_the_record(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    script = import_module("make_book")
    text = (script.FOLDER / "5x8.txt").read_text()
    assert (text, len(text) < 100_000) == (script.super_mastermind(), True)
    assert pegwise.build(SUPER).total <= ENTRIES[()].total


@pytest.mark.parametrize("is_optimal", [False, True])
def test_hints_and_reviews_follow_the_book(monkeypatch, is_optimal):
    monkeypatch.setattr(book, "_by_rows", book._by_rows.__wrapped__)
    for path in ((), ("3b0w",)):
        monkeypatch.setitem(ENTRIES, path, ENTRIES[path]._replace(is_optimal=is_optimal))
    match, hints = Match(SUPER, secret="11288"), []
    for _ in range(2):
        hints += match.hint().suggestions
        match.guess(hints[-1].guess)
    match.give_up()
    first, second = ENTRIES[()], ENTRIES["3b0w",]
    assert [(h.guess, h.proven) for h in hints] == [(e.guess, is_optimal) for e in (first, second)]
    assert hints[0].expected == first.total / 8**5
    move, _ = match.review()
    assert (move.regret, move.exact) == (0, is_optimal)
    assert move.total == (first.total if is_optimal else None)


def test_the_book_is_left_where_its_tree_would_not_keep_the_rows():
    assert (
        pegwise.assist(SUPER, top=1, max_guesses=ENTRIES[()].worst).suggestions[0].win_chance == 1
    )
    assert pegwise.assist(SUPER, top=1, max_guesses=5).suggestions[0].win_chance != 1
