"""A Python function as a strategy."""

import threading

import pytest

import pegwise
from pegwise import Pegs, Position


def lowest(position):
    return position.candidates(1)[0]


def test_it_plays_as_the_rule_that_it_states(tmp_path):
    tree = pegwise.build(Pegs(), lowest)
    assert (tree.total, tree) == (7471, pegwise.build(Pegs(), "first"))
    ours, theirs = (pegwise.simulate(Pegs(), 30, strategy=each) for each in (lowest, "first"))
    assert ours.distribution == theirs.distribution


def test_it_sees_each_position_once_and_on_the_calling_thread():
    seen = []

    def watching(position):
        assert threading.current_thread() is threading.main_thread()
        seen.append(position)
        return lowest(position)

    start = Position(Pegs(3, 3)).after("112", "1b")
    tree = pegwise.build(start, watching, opener="333", threads=4)
    assert len(seen) == len(set(seen)) == tree.secrets
    assert all(position == Position(position.game, position.history) for position in seen)
    assert pegwise.simulate(Pegs(2, 2), 9, strategy=watching, threads=4).games == 9


def test_a_wasted_guess_is_played_and_saved(tmp_path):
    tree = pegwise.build(Pegs(2, 3), lambda p: "11" if len(p.history) < 3 else lowest(p))
    tree.save(tmp_path / "t.json")
    assert pegwise.load(tmp_path / "t.json").play("12") == ["11", "11", "11", "12"]


@pytest.mark.parametrize(
    ("function", "options", "error", "message"),
    [
        (lambda _: "77", {}, pegwise.IllegalGuessError, "played '77' at the start: cannot read"),
        (lambda _: None, {}, pegwise.IllegalGuessError, "played None at the start"),
        (lambda _: "11", {"mode": "strict"}, pegwise.IllegalGuessError, "after 11=.*strict mode"),
        (lambda _: "11", {}, pegwise.LimitError, "has not won in 199 guesses, after 11="),
    ],
)
@pytest.mark.parametrize("run_it", [pegwise.build, pegwise.simulate])
def test_one_that_goes_wrong_is_named(run_it, function, options, error, message):
    with pytest.raises(error, match=message):
        run_it(Pegs(2, 3, **options), strategy=function)


@pytest.mark.parametrize("run_it", [pegwise.build, pegwise.simulate])
def test_a_cap_is_checked(run_it):
    with pytest.raises(pegwise.NoStrategyError, match="has not won in 3 guesses"):
        run_it(Pegs(), strategy=lowest, max_guesses=3)
