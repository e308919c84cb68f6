"""Nerdle's equations, and its reordered wins."""

import re
from fractions import Fraction
from itertools import product

import pytest

import pegwise


def value(left):
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", left), {"Fraction": Fraction})


def test_the_equations_of_mini_nerdle_against_trying_every_text():
    lefts = ("".join(text) for n in (3, 4) for text in product("0123456789+-*/", repeat=n))
    sums = (left for left in lefts if re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+", left))
    found = {f"{left}={value(left)}" for left in sums}
    game = pegwise.game("mini-nerdle")
    assert set(game.secrets) == {text for text in found if re.fullmatch(r"(?=.{6}$).*=\d+", text)}
    assert (len(game.secrets), pegwise.build(game, "optimal").total) == (206, 544)


@pytest.fixture(scope="module")
def nerdle():
    return pegwise.game("nerdle")


def test_the_equations_of_nerdle(nerdle):
    assert len(nerdle.secrets) == 17_723
    assert "3/2*8=12" in nerdle.secrets
    assert all(value(left) == int(right) for left, right in (s.split("=") for s in nerdle.secrets))


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("12+34=47", "is not true: 12+34 is 46"),
        ("7/2*3=10", "is not true: 7/2*3 is 10.5"),
        ("46=12+34", "calculation on the left"),
        ("12+34+46", "just one equals sign"),
        ("01+34=35", "a leading zero"),
        ("99/0=100", "a zero on the left"),
        ("1++34=35", "between no numbers"),
    ],
)
def test_a_refused_equation_is_told_why(nerdle, guess, reason):
    with pytest.raises(pegwise.IllegalGuessError, match=re.escape(reason)):
        nerdle.score(guess, "12+35=47")


def test_a_reordered_sum_is_a_win(nerdle):
    first = "48-32=16", nerdle.score("48-32=16", "12+35=47")
    advice = pegwise.assist(nerdle, [first, ("35+12=47", "gggggggg")])
    assert (advice.solved, advice.candidates) == (True, ["12+35=47"])
    assert pegwise.assist(nerdle, [first, ("15+32=47", "gggggggg")]).remaining == 0


def test_its_own_colors():
    drawn = pegwise.Position(pegwise.game("mini-nerdle")).after("4*7=28", "bbbgpb")._repr_html_()
    assert "#8442cf" in drawn


def test_no_answer_is_outside_its_list():
    advice = pegwise.assist(pegwise.game("mini-nerdle"), [("4*7=28", "ggggbb")])
    assert not advice.outside
    assert "2 symbols misread" in [repair.reason for repair in advice.repairs]


def test_its_name_speaks_of_equations():
    assert str(pegwise.game("mini-nerdle")) == "6-symbol equations (206 answers, 206 guesses)"
