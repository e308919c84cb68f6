import json
import shutil
import signal

import pytest

from pegwise.cli import COMMANDS
from pegwise.engine import BACKENDS, usable_backends


def test_score(run):
    assert run("pegwise", "score", "4166", "1566").stdout == "2b1w\n"
    done = run("pegwise", "score", "rrbb", "RBPY", "--symbols", "RBPYGK", "--json")
    assert json.loads(done.stdout)["feedback"] == "1b1w"


def test_tree_then_check(run):
    done = run("pegwise", "tree", "--strategy", "knuth", "-o", "k.json", "--json")
    built = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert built["distribution"] == [1, 6, 62, 533, 694]
    assert [built[key] for key in ("secrets", "total", "worst", "opener")] == [
        1296,
        5801,
        5,
        "1122",
    ]
    assert built["average"] == 5801 / 1296
    assert built["seconds"] > 0
    checked = json.loads(run("pegwise", "check", "k.json", "--json").stdout)
    assert [checked[key] for key in ("valid", "kind", "total")] == [True, "strategy", 5801]


def test_tree_draws_a_histogram(spawn):
    lines = spawn("pegwise", "tree", "--strategy", "knuth").stdout.splitlines()
    assert lines[-1].split() == ["5", "694", "█" * 40]


def test_check_of_a_wrong_strategy(run, tmp_path):
    run("pegwise", "tree", "--game", "2x3", "--strategy", "first", "-o", "t.json")
    path = tmp_path / "t.json"
    path.write_text(path.read_text().replace('"33"', '"22"'))
    done = run("pegwise", "check", "t.json", "--json")
    verdict = json.loads(done.stdout)
    assert (done.returncode, verdict["valid"]) == (1, False)
    assert "33 is never found" in verdict["reason"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("frobnicate", 2, "No such command"),
        ("score 1122", 2, "SECRET"),
        ("score 1122 1127", 2, "cannot read the secret '1127'"),
        ("tree --strategy clever", 2, "knuth"),
        ("tree --game 12x16 --strategy knuth", 2, "PB of memory"),
        ("tree --game 7x8 -o tree.png", 2, ".json"),
        ("tree --game 7x8 -o nowhere/tree.json", 2, "folder does not exist"),
        ("tree 1122", 2, "row 1: cannot read '1122'"),
        ("tree 1111=1b 1111=2b", 1, "no secret fits row 2"),
        ("tree --strategy first --max-guesses 6", 1, "up to 9"),
        ("check missing.json", 2, "No such file"),
        ("check .", 2, "cannot read"),
    ],
)
def test_bad_input_gets_one_line(refused, arguments, code, message):
    assert message in refused("pegwise", *arguments.split(), code=code)


def test_the_version_names_the_backend(run, backend):
    assert f"backend: {backend}" in run("pegwise", "--version").stdout


def test_a_backend_that_cannot_run(refused):
    lacking = next(name for name in BACKENDS if name not in usable_backends())
    for name in (lacking, "abacus"):
        assert name in refused("pegwise", "score", "1", "1", env={"PEGWISE_BACKEND": name})
        assert name in refused("pegwise-solver", env={"PEGWISE_BACKEND": name})


@pytest.mark.parametrize("command", COMMANDS)
def test_help_ends_with_an_example(run, command):
    assert f"Example: pegwise {command}" in run("pegwise", command, "--help").stdout[-200:]


@pytest.mark.parametrize("threads", ["1", "2"])
def test_progress_shows_at_a_terminal_and_ctrl_c_stops_it(tmp_path, threads):
    from terminal import Terminal

    job = ["--game", "7x8", "--strategy", "knuth", "--opener", "1122334", "--threads", threads]
    with Terminal("pegwise", "tree", *job, "-o", tmp_path / "tree.json") as terminal:
        terminal.expect("/2097152")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pegwise pr", "prove"),
        ("pegwise tree --che", "--checkpoint"),
        ("pegwise tree --strategy o", "optimal"),
        ("pegwise assist --game wordl", "wordle"),
        ("pegwise prove --objective w", "worst"),
    ],
)
def test_shell_completion(run, line, offered):
    script = f"""
        eval "$(_PEGWISE_COMPLETE=bash_source pegwise)"
        COMP_WORDS=({line}) COMP_CWORD={line.count(" ")}
        _pegwise_completion pegwise
        echo "${{COMPREPLY[@]}}"
    """
    assert run("bash", "-c", script).stdout == f"{offered}\n"
