"""`play`, `simulate`, and the dialogues at a real terminal."""

import json
import sys

import pytest
from terminal import Terminal

import pegwise
from pegwise import Match, Pegs


@pytest.mark.parametrize(
    ("name", "seed", "secret"),
    [("4x6", 1, "2341"), ("4x6", -5, "3253"), ("12x16", 7, "3AFCECF576GE"), ("wordle", 7, "buggy")],
)
def test_a_seed_keeps_its_secret_in_every_release(name, seed, secret):
    match = Match(pegwise.game(name), seed=seed)
    match.give_up()
    assert match.secret == secret


def test_a_match_keeps_its_secret_until_it_is_over():
    match = Match(Pegs(mode="strict"), rows=2, secret="1566")
    assert str(match.guess("1234")) == "1b0w"
    for refused in (lambda: match.guess("1234"), lambda: match.guess("12"), match.review):
        with pytest.raises(pegwise.PegwiseError):
            refused()
    assert (match.status, match.secret) == ("playing", None)
    match.guess("1555")
    assert (match.status, match.secret, len(match.review())) == ("lost", "1566", 2)
    with pytest.raises(pegwise.IllegalGuessError):
        match.guess("1566")


def test_play_through_a_pipe(run):
    done = run("pegwise", "play", "--seed", 1, "--json", stdin="1122\noops\n?\n2 3 4 1\n")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["secret"]) == (0, "won", "2341")
    assert [move["feedback"] for move in result["moves"]] == ["0b2w", "4b0w"]
    assert "cannot read the guess 'oops'" in done.stderr
    assert "Hint: " in done.stderr


@pytest.mark.parametrize(("typed", "code"), [("1111\n!\n", 0), ("1111\n1111\n", 0), ("1111\n", 1)])
def test_a_game_that_is_not_won_shows_the_secret(run, typed, code):
    done = run("pegwise", "play", "--seed", 1, "--rows", 2, stdin=typed)
    assert done.returncode == code
    assert "The secret was 2341" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("no_color", ["", "1"])
def test_play_at_a_terminal(no_color):
    with Terminal("pegwise", "play", "--seed", "1", NO_COLOR=no_color) as terminal:
        terminal.expect("Pink")
        terminal.type("12\n1122\n")
        terminal.expect("cannot read")
        terminal.expect("guess 2 of 15> ")
        terminal.type("2341\n")
        terminal.expect("You won in 2 guesses")
        assert terminal.finish() == 0
        assert "Regret" in terminal.text
        assert ("\x1b[48;5;160m" in terminal.text) == (not no_color)


def test_slow_work_shows_at_a_terminal():
    program = (
        "from pegwise.stdio import notice; notice.QUIET_SECONDS = 0\n"
        "with notice.slow_notice(): input()"
    )
    with Terminal(sys.executable, "-c", program) as terminal:
        terminal.expect("still searching")
        terminal.type("\n")
        assert terminal.finish() == 0


@pytest.mark.parametrize("command", ["pegwise play", "pegwise-solver"])
@pytest.mark.parametrize("closing", ["<&-", ">&-"])
def test_a_closed_stream_gets_one_line(refused, command, closing):
    assert "is closed" in refused("sh", "-c", f"{command} {closing}", code=1)


def test_the_assist_dialogue():
    with Terminal("pegwise", "assist") as terminal:
        for typed, answer in [
            ("undo", "no row to undo"),
            ("1b1w", "230 secrets left"),
            ("what", "cannot read"),
            ("1415 3b1w", "may be 1b3w"),
            ("1b", "first type fix"),
            ("fix 9 1b", "from 1 to 2"),
            ("fix 2 1b3w", "2 secrets left"),
            ("undo", "230 secrets left"),
            ("6666=3b", "No secret fits"),
            ("fix 2 1415=2b2w", "3 secrets left"),
            ("list", "1451"),
            ("4b", "Solved"),
        ]:
            terminal.expect("> ")
            terminal.type(f"{typed}\n")
            terminal.expect(answer)
        assert terminal.finish() == 0


@pytest.mark.parametrize("command", ["assist", "play"])
def test_the_end_of_input_leaves_cleanly(command):
    with Terminal("pegwise", command, "--game", "wordle") as terminal:
        terminal.expect("> ")
        terminal.type("crane bybbg\n" if command == "assist" else "crane\n")
        terminal.expect(" 2")
        terminal.type("\x04")
        assert terminal.finish() == 0


def test_simulate_plays_the_strategy_on_any_thread_count(run):
    results = [pegwise.simulate(Pegs(), 60, seed=4, strategy="knuth", threads=n) for n in (1, 3)]
    assert results[0].distribution == results[1].distribution
    tree = pegwise.build(Pegs(), "knuth")
    one = json.loads(
        run("pegwise", "simulate", "--games=1", "--seed=1", "--strategy=knuth", "--json").stdout
    )
    assert one["games"] == sum(one["distribution"]) == 1
    assert one["average"] == one["worst"] == len(tree.play("2341"))
    assert one["slowest_move_seconds"] > 0
