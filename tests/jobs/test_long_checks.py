"""Checks of a proof that are killed and resumed, or spread over a cluster."""

import json
import os
import signal
import sys
from threading import Thread

import pytest

import pegwise
from pegwise import Pegs
from pegwise.proofs import _fast, shares

CHECK = ["pegwise", "check", "--fast", "--checkpoint", "c.db", "--json"]

# The real command with jobs of a moment each, which kills itself as it saves the third.
DYING = """
import os, signal
from itertools import count
from pegwise.cli import main
from pegwise.jobs.checkpoint import Checkpoint
from pegwise.proofs import shares

shares.LONGEST_JOB, shares.CATCHING_UP, number, note = 0, 0, count(1), Checkpoint.note
Checkpoint.note = lambda *a: os.kill(os.getpid(), signal.SIGKILL) if next(number) > 2 else note(*a)
main()
"""


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    pegwise.prove(Pegs(4, 7), path := tmp_path_factory.mktemp("proof") / "p", threads=1)
    return path.read_text().splitlines()


def written(path, lines, forged=None):
    """A claim that is raised is false, and only its own check shows that."""
    claims = [n for n, line in enumerate(lines) if n > 1 and '"rows"' in line]
    lines, number = lines[:], forged and claims[int(forged * len(claims))]
    if number:
        claim = json.loads(lines[number])
        lines[number] = json.dumps(claim | {"least": claim["least"] + 500})
    path.write_text("\n".join(lines) + "\n")
    return number and number + 1


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize("forged", [None, 0.9])
def test_a_check_that_is_killed_goes_on_where_it_was(run, tmp_path, monkeypatch, lines, forged):
    line = written(tmp_path / "p", lines, forged)
    killed = run(sys.executable, "-c", DYING, *CHECK[1:], "--threads=2", "p")
    assert (killed.returncode, killed.stdout) == (-signal.SIGKILL, "")
    begun, check = [], _fast.check
    monkeypatch.setattr(_fast, "check", lambda *given: begun.append(given[3:]) or check(*given))
    for _ in range(2):  # The second time, nothing or only the false claim is left.
        verdict = json.loads(run(*CHECK, "--threads=3", "p").stdout)
        assert verdict["valid"] == (not forged)
        assert (
            f"line {line}: nothing shows" in verdict["reason"]
            if forged
            else verdict["value"] == 11228
        )
    assert any(0 < first < shares.PAST_ALL for _, _, first in begun)


def test_every_step_is_in_a_share_however_they_are_split_and_paused(tmp_path, monkeypatch, lines):
    monkeypatch.setattr(shares, "LONGEST_JOB", 0)
    monkeypatch.setattr(shares, "CATCHING_UP", 0)
    for forged in (0.1, 0.3, 0.5, 0.7):
        line = written(path := tmp_path / f"p{forged}", lines, forged)
        with pytest.raises(pegwise.CheckFailedError, match=f"line {line}: nothing shows"):
            pegwise.check_proof(path, fast=True, threads=3, checkpoint=f"{path}.db")


def test_a_checkpoint_serves_only_its_own_proof(run, refused, tmp_path):
    for name in ("3x4", "3x5"):
        run("pegwise", "prove", "--game", name, "-o", name, "--checkpoint", f"{name}.db")
    assert run(*CHECK, "3x4").returncode == 0
    saved = (tmp_path / "c.db").read_bytes()
    assert "a check with another proof" in refused(*CHECK, "3x5")
    assert "checkpoint of a check" in refused("pegwise", "prove", "-o", "p", "--checkpoint", "c.db")
    assert "checkpoint of a search" in refused(*CHECK, "--checkpoint", "3x4.db", "3x4")
    assert "add --fast" in refused("pegwise", "check", "--checkpoint", "c.db", "3x4")
    assert (tmp_path / "c.db").read_bytes() == saved


@pytest.mark.slow
def test_a_check_on_a_cluster(run, tmp_path, lines):
    for forged in (None, 0.5):
        written(tmp_path / "p", lines, forged)
        done = run("pegwise", "check", "--fast", "--scheduler=local", "--threads=2", "p")
        assert done.returncode == bool(forged), done.stderr


def test_a_verdict_says_if_it_rests_on_earlier_runs(run, tmp_path, lines):
    written(tmp_path / "p", lines)
    said = [run(*CHECK[:-1], "p").stdout for _ in range(2)]
    assert ["earlier runs noted in c.db" in text for text in said] == [False, True]
    assert json.loads(run(*CHECK, "p").stdout)["resumed"]


def test_a_checkpoint_with_no_work_in_it_is_not_called_resumed(tmp_path, monkeypatch, lines):
    def interrupted(*_):
        raise KeyboardInterrupt

    written(path := tmp_path / "p", lines)
    options = {"fast": True, "threads": 2, "checkpoint": tmp_path / "c.db"}
    with monkeypatch.context() as patch:
        patch.setattr(_fast, "check", interrupted)
        with pytest.raises(KeyboardInterrupt):
            pegwise.check_proof(path, **options)
    assert [pegwise.check_proof(path, **options).resumed for _ in range(2)] == [False, True]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_a_pipe_is_refused_and_not_called_cut_off(run, tmp_path):
    os.mkfifo(tmp_path / "p")
    done = run("pegwise", "check", "p")
    assert (done.returncode, "p is a pipe" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_python_checks_a_pipe_even_with_progress(tmp_path):
    claim = pegwise.prove(Pegs(2, 3), tmp_path / "proof")
    os.mkfifo(pipe := tmp_path / "p")
    Thread(target=pipe.write_bytes, args=[(tmp_path / "proof").read_bytes()]).start()
    assert pegwise.check_proof(pipe, progress=lambda _: None) == claim


def test_a_name_that_the_system_refuses_is_unreadable(refused):
    name = "p" * 300
    assert "cannot read" in refused("pegwise", "check", name)
    with pytest.raises(pegwise.UnreadableError, match="cannot read"):
        pegwise.check_proof(name, progress=lambda _: None)
