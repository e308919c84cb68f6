"""Searches that are stopped, and resumed from a checkpoint."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import pegwise
from pegwise import Pegs
from pegwise.jobs import checkpoint, threads
from pegwise.search import solution

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and rlimits")
PROVE = ["pegwise", "prove", "--game", "4x7", "-o", "p.jsonl", "--checkpoint", "c.db", "--json"]

# The real command, which kills itself inside its nth transaction, before the commit.
DYING = """
import os, signal, sys
from itertools import count
from pegwise.cli import main
from pegwise.jobs.checkpoint import Checkpoint

fatal, number, note = int(sys.argv.pop(1)), count(1), Checkpoint.note

def dying_note(self, *arguments, **named):
    if next(number) == fatal:
        self._database.execute("PRAGMA cache_size = 1")  # So that the file itself is half written.
        self._database.execute("INSERT INTO claims (lines) VALUES (zeroblob(100000))")
        os.kill(os.getpid(), signal.SIGKILL)
    note(self, *arguments, **named)

Checkpoint.note = dying_note
main()
"""


def rows_in(path, table):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def assert_proves(run, tmp_path, command, total):
    assert json.loads(run(*command).stdout)["value"] == total
    assert pegwise.check_proof(tmp_path / "p.jsonl", fast=True).value == total
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.db", "p.jsonl"]


@posix
@pytest.mark.slow
def test_a_search_that_is_killed_again_and_again_ends_on_the_known_total(run, tmp_path):
    saved = []
    while run(sys.executable, "-c", DYING, 23, *PROVE[1:]).returncode == -signal.SIGKILL:
        saved.append([rows_in(tmp_path / "c.db", table) for table in ("facts", "claims")])
        assert len(saved) < 40
    assert sum(not claims for _, claims in saved) >= 2  # Killed in the search,
    assert sum(bool(claims) for _, claims in saved) >= 1  # and in the certificate.
    assert_proves(run, tmp_path, PROVE, 11228)


@posix
@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_jobs(run, refused, tmp_path):
    command = ["pegwise", "tree", "--game=4x9", "--strategy=optimal", "--checkpoint=c.db", "--json"]
    path = tmp_path / "c.db"
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not path.exists() or path.stat().st_size <= 6 * 4096:  # The size with no tree in it.
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert b"the best total is at least" in process.stderr.read()
    assert rows_in(path, "subtrees")
    assert json.loads(run(*command).stdout)["total"] == 34666


def on_a_small_disk(size):
    command = [word.replace("p.jsonl", "p.jsonl.gz") for word in PROVE]
    return "sh", "-c", f'ulimit -f {size // 512}; exec "$@"', "sh", *command


@posix
@pytest.mark.parametrize("size", [512, 50_000])
@pytest.mark.slow
def test_a_full_disk_loses_nothing(run, refused, tmp_path, size):
    assert "cannot write c.db" in refused(*on_a_small_disk(size))
    assert_proves(run, tmp_path, PROVE, 11228)


@posix
@pytest.mark.slow
def test_a_disk_that_fills_after_the_search_loses_nothing(run, refused, tmp_path):
    pegwise.build(Pegs(4, 7), "optimal", checkpoint=(path := tmp_path / "c.db"))
    assert "cannot write c.db" in refused(*on_a_small_disk(path.stat().st_size + 16384))
    assert rows_in(path, "claims")
    assert_proves(run, tmp_path, PROVE, 11228)


def test_no_finished_job_is_run_again(tmp_path, monkeypatch):
    first = pegwise.prove(Pegs(4, 7), tmp_path / "1.jsonl", checkpoint=tmp_path / "c.db")
    monkeypatch.setattr(threads, "perform", None)
    assert pegwise.prove(Pegs(4, 7), tmp_path / "2.jsonl", checkpoint=tmp_path / "c.db") == first
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()
    assert pegwise.build(Pegs(4, 7), "optimal", checkpoint=tmp_path / "c.db").total == 11228


@pytest.mark.slow
def test_a_job_that_takes_too_long_is_divided(tmp_path, monkeypatch):
    pegwise.build(Pegs(4, 7), "optimal", threads=1, checkpoint=tmp_path / "whole.db")
    monkeypatch.setattr(solution, "LONGEST_JOB", 0)
    tree = pegwise.build(Pegs(4, 7), "optimal", threads=1, checkpoint=tmp_path / "divided.db")
    assert tree.total == 11228
    assert rows_in(tmp_path / "divided.db", "facts") > 5 * rows_in(tmp_path / "whole.db", "facts")


@pytest.fixture
def saved(tmp_path):
    pegwise.build(Pegs(3, 4), "optimal", checkpoint=tmp_path / "c.db")
    return tmp_path / "c.db"


def refusal(refused, path, *arguments):
    before = path.read_bytes(), path.stat().st_mtime_ns, os.listdir(path.parent)
    message = refused("pegwise", *arguments, "--checkpoint", path.name)
    assert (path.read_bytes(), path.stat().st_mtime_ns, os.listdir(path.parent)) == before
    return message


TREE = ["tree", "--game", "3x4", "--strategy", "optimal"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*TREE, "--game", "3x5"], "another game"),
        ([*TREE, "--mode", "strict"], "another game"),
        ([*TREE, "112=1b"], "another history"),
        ([*TREE, "--opener", "112"], "another opener"),
        ([*TREE, "--max-guesses", "5"], "another cap"),
        ([*TREE, "--strategy", "lookahead"], "another strategy"),
        (["prove", "--game", "3x4", "--objective", "worst", "-o", "p"], "another objective"),
        (["prove", "--game", "3x4", "-o", "c.db"], "both the output and the checkpoint"),
        ([*TREE, "--strategy", "knuth"], "not for knuth"),
    ],
)
def test_another_search_is_refused(refused, saved, arguments, message):
    assert message in refusal(refused, saved, *arguments)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "version 2"),
        ("PRAGMA application_id = 0", "not a pegwise checkpoint"),
        ("DELETE FROM search", "damaged"),
        ("DROP TABLE facts", "damaged"),
    ],
)
def test_another_database_is_refused(refused, saved, statement, message):
    with closing(sqlite3.connect(saved, isolation_level=None)) as database:
        database.execute(statement)
    assert message in refusal(refused, saved, *TREE)


def test_another_file_is_refused(refused, saved):
    saved.write_bytes(saved.read_bytes()[:5000])
    assert "damaged" in refusal(refused, saved, *TREE)
    for text in ("notes\n" * 100, "x"):
        saved.write_text(text)
        assert "not a pegwise checkpoint" in refusal(refused, saved, *TREE)


def test_a_checkpoint_in_use_is_refused(refused, saved):
    with checkpoint.opened(saved, {}):
        assert "in use" in refused("pegwise", *TREE, "--checkpoint", saved)


def test_a_long_search_starts_and_is_told_of_checkpoints_unless_it_has_one(tmp_path):
    class StartedError(Exception):
        pass

    def stop(_):
        raise StartedError

    with pytest.warns(pegwise.PegwiseWarning, match="--checkpoint"), pytest.raises(StartedError):
        pegwise.build(Pegs(5, 8), "optimal", progress=stop)
    with pytest.raises(StartedError):
        pegwise.build(Pegs(5, 8), "optimal", progress=stop, checkpoint=tmp_path / "c.db")
