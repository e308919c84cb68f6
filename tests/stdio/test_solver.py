"""`pegwise-solver`."""

import os
import subprocess
import sys

import pytest

import pegwise
from pegwise import Pegs
from pegwise.engine import usable_backends

KNUTH = ("pegwise-solver", "--strategy", "knuth")
GUESSES = "1 1 2 2\n1 3 4 4\n3 5 2 6\n1 4 6 2\n3 6 3 2\n"
REPLIES = "0 1\n1 0\n2 1\n1 1\n0 4\n"


def converse(command, game, secret):
    """Replies only after reading each guess, so a missing flush would hang."""
    guesses = []
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True) as solver:
        for line in solver.stdout:
            guesses.append(line.replace(" ", "").strip())
            feedback = game.score(line, secret)
            print(feedback.white, feedback.black, file=solver.stdin, flush=True)
        assert (solver.wait(), solver.stderr.read()) == (0, "")
    return guesses


@pytest.mark.parametrize("command", [["pegwise-solver"], ["pegwise", "solve"]])
def test_it_plays_the_auto_tree(command):
    tree = pegwise.build(Pegs())
    assert tree.worst == 5
    for secret in ("1566", "1111", "6666", "3632", tree.opener):
        assert converse(command, Pegs(), secret) == tree.play(secret)


def test_other_games_and_an_opener():
    options = ["--game", "bulls-and-cows", "--mode", "strict", "--strategy", "entropy"]
    game = pegwise.game("bulls-and-cows", mode="strict")
    guesses = converse(["pegwise-solver", *options, "--opener", "9876"], game, "0594")
    assert guesses == pegwise.build(game, "entropy", opener="9876").play("0594")


def test_a_saved_tree(tmp_path, refused):
    game, path = Pegs(3, 5, symbols="RBPYG"), tmp_path / "tree.json.gz"
    tree = pegwise.build(game, "first")
    tree.save(path)
    command = ["pegwise-solver", "--tree", str(path)]
    assert converse([*command, "--game", "3x5"], game, "GYP") == tree.play("GYP")
    assert "contradict" in refused(*command, "--game", "4x6")
    assert "--strategy" in refused(*command, "--strategy", "knuth")
    assert "cap of 3" in refused(*command, "--max-guesses", "3", code=1)


@pytest.mark.parametrize(
    "replies",
    [
        REPLIES,
        REPLIES.rstrip(),
        REPLIES.replace("\n", "\r\n"),
        REPLIES.replace(" ", "\t"),
        REPLIES.replace(" ", ", "),
        REPLIES.replace(" ", "   ").replace("\n", " \n\n  "),
        REPLIES.encode("utf-8-sig"),
        REPLIES.encode("utf-16"),
    ],
)
def test_replies_as_people_write_them(spawn, replies):
    done = spawn(*KNUTH, stdin=replies)
    assert (done.returncode, done.stdout, done.stderr) == (0, GUESSES, "")


@pytest.mark.parametrize(
    ("replies", "code", "message", "red_first"),
    [
        ("0 1\n\nhello\n", 2, "line 3: cannot read the reply 'hello'", False),
        ("1\n", 2, "line 1: cannot read", False),
        ("-1 2\n", 2, "line 1: cannot read", False),
        (b"\xff\x00\x1b\n", 2, "line 1: cannot read", False),
        ("4 4\n", 2, "line 1: no guess can get", False),
        ("1 3\n", 2, "line 1: no guess can get 3 red and 1 white", False),
        ("0 1\n1 3\n", 2, "line 2: no guess can get", True),
        ("0 0\n0 0\n0 0\n", 1, "line 3: no secret fits", False),
        ("0 0\n0 0\n4 0\n", 1, "line 3: no secret fits", True),
        ("4 0\n", 1, "line 2: the input ended", True),
        ("0 1\n", 1, "line 2: the input ended", False),
        ("", 1, "line 1: the input ended", False),
        pytest.param("1" * 1_000_000, 2, "line 1: a reply may have at most", False, id="endless"),
        pytest.param("\n" * 100_000, 2, "blank lines", False, id="blank"),
    ],
)
def test_bad_replies(refused, replies, code, message, red_first):
    line = refused(*KNUTH, stdin=replies, code=code)
    assert message in line
    assert ("red first" in line) == red_first


@pytest.mark.parametrize(
    "arguments", [["--nonsense"], ["--game", "99x99"], ["--threads", "two"], ["--opener", "12"]]
)
def test_bad_arguments(refused, arguments):
    assert refused("pegwise-solver", *arguments).startswith("pegwise-solver: ")


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(KNUTH, input="", stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "pegwise-solver: the output was closed early\n")


def test_at_a_terminal_it_asks_again():
    from terminal import Terminal

    with Terminal(*KNUTH) as terminal:
        for typed, shown in [("what", "cannot read"), ("1 3", "no guess can"), ("0 1", "1 3 4 4")]:
            terminal.expect("wins): ")
            terminal.type(f"{typed}\n")
            terminal.expect(shown)
        terminal.type("1 0\n2 1\n1 1\n0 4\n")
        assert terminal.finish() == 0


SLOW_TO_LOAD = {
    *("click", "rich", "numpy", "psutil", "proclimits"),
    *("argparse", "dataclasses", "inspect", "json", "pathlib", "random", "threading"),
}


@pytest.mark.skipif(usable_backends() == ("python",), reason="the mirror loads more")
def test_a_classic_game_loads_nothing_slow(spawn):
    """Without `site`, since an editable install loads some of these before any program starts."""
    program = "from pegwise.stdio.solver import main; main()"
    secret = "1566"
    replies = [Pegs().score(guess, secret) for guess in pegwise.build(Pegs()).play(secret)]
    done = spawn(
        *(sys.executable, "-S", "-X", "importtime", "-c", program),
        stdin="".join(f"{reply.white} {reply.black}\n" for reply in replies),
        env={"PYTHONPATH": os.path.dirname(pegwise.__path__[0]), "PEGWISE_BACKEND": ""},
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "pegwise.stdio.solver" in imported) == (0, True)
    assert not imported & SLOW_TO_LOAD


def test_without_the_compiled_module_it_warns_and_plays_the_same(run):
    hide = "import sys; sys.modules['pegwise.engine.native._binding'] = None"
    program = f"{hide}; from pegwise.stdio.solver import main; main()"
    done = run(sys.executable, "-c", program, *KNUTH[1:], "--opener=1122", stdin=REPLIES)
    assert (done.returncode, done.stdout) == (0, GUESSES)
    assert done.stderr.count("\n") == 1
    assert "pure Python" in done.stderr
