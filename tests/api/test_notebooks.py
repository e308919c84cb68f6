"""How objects show themselves."""

import re
from html.parser import HTMLParser

import pytest

import pegwise
from pegwise import Custom, Pegs, Position, Words

HOSTILE = ["<img src=x onerror=a>", "</table>&amp;", '"$x$']


class Page(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(thing._repr_html_())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def things(game):
    guess, secret = game.secrets[0], game.secrets[-1]
    position = Position(game).after(guess, game.score(guess, secret))
    review = pegwise.review(game, secret, [guess, secret])
    return [game, position, pegwise.build(game, "knuth"), review]


@pytest.mark.parametrize("game", [Pegs(), Words(["crane", "slate", "trace"])])
def test_a_repr_is_short_and_html_has_colors(game):
    for thing in things(game):
        assert len(repr(thing)) < 120
        assert "background:#" in thing._repr_html_()
    assert len(repr(pegwise.build(game, "knuth").root)) < 120


def test_tiles_have_the_colors_of_their_feedback():
    html = Position(Words(["gazer"], ["tiger"]), [("tiger", "bbygg")])._repr_html_()
    t, i, g, e, r = re.findall(r"background:(#\w+)", html)
    assert t == i != g != e == r != t


def test_bars_are_in_proportion():
    html = pegwise.build(Pegs(), "knuth")._repr_html_()
    assert re.findall(r"width:(\d+)px", html) == [
        "1",
        "3",
        "22",
        "185",
        "240",
    ]  # Of 1 to 694 games.


def test_text_stays_text():
    for thing in things(Custom(HOSTILE, lambda guess, secret: f"<script>{guess < secret}")):
        page = Page(thing)
        assert page.tags <= {"div", "p", "table", "tr", "th", "td", "code"}
        assert set(page.texts) & set(HOSTILE)


def test_a_huge_board_is_shown_without_listing_it():
    assert f"{16**12:,}" in Page(Pegs(12, 16)).texts


def test_a_tree_gives_a_record_for_each_game():
    tree = pegwise.build(Position(Pegs(3, 4), [("112", "1b0w")]), "knuth")
    games = list(tree.games())
    assert (len(games), sum(game["length"] for game in games)) == (tree.secrets, tree.total)
    assert all(game["guesses"] == ["112", *tree.play(game["secret"])] for game in games)
