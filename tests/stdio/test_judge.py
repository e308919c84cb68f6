import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

# Plays 1x3 by counting, after a prologue and before an epilogue.
PLAYER = """
import os, subprocess, sys, time
{before}
for guess in "123":
    print({guess}, end={end!r}, flush={flush})
    if input() == "0 1":
        break
{after}
"""
SLEEPER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', {mark!r}]{more})"


def player(before="", guess="guess", end="\n", flush=True, after=""):
    source = PLAYER.format(before=before, guess=guess, end=end, flush=flush, after=after)
    return [sys.executable, "-S", "-c", source]


def alive(mark):
    return [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or [])]


@pytest.fixture
def judge(run):
    def judge(command, *options):
        done = run("pegwise", "judge", "--json", "--game", "1x3", *options, "--", *command)
        verdict = json.loads(done.stdout)
        assert done.returncode == (0 if verdict["passed"] else 1)
        return verdict

    return judge


@pytest.mark.parametrize("end", ["\n", " \n", "\r\n", "  \r\n"])
def test_a_good_program_passes(judge, end):
    verdict = judge(player(end=end))
    assert [verdict[key] for key in ("passed", "games", "total", "worst")] == [True, 3, 6, 3]
    assert (verdict["distribution"], verdict["failures"]) == ([1, 1, 1], [])


def test_the_solver_passes_a_sample(run):
    """The example in docs/commands.md plays a larger one."""
    done = run("pegwise", "judge", "--sample", 5, "--max-guesses", 5, "--", "pegwise-solver")
    assert done.returncode == 0
    assert "PASSED a sample of 5 games" in done.stdout


def test_too_many_guesses(judge, run):
    (failure,) = judge(player(), "--max-guesses", 2)["failures"]
    assert (failure["secret"], failure["reason"][:16]) == ("3", "too many guesses")
    assert failure["transcript"] == [{"guess": "1", "reply": "0 0"}, {"guess": "2", "reply": "0 0"}]
    shown = run("pegwise", "judge", "--game", "1x3", "--max-guesses", 2, *player()).stdout
    assert "secret 3: too many guesses" in shown
    assert "2  ->  0 0" in shown


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (player(guess="'7'"), "illegal guess"),
        (player(guess="''"), "illegal guess"),
        (player(guess="' ' + guess"), "must be written '1'"),
        (player(before="while True: print('x' * 999, end='')"), "flooded"),
        (player(before="while True: print('x' * 999, file=sys.stderr)"), "flooded"),
        (player(before="sys.exit(3)"), "crashed with exit code 3 before"),
        (player(before="os.abort()"), "crashed with"),
        (player(before="sys.exit()"), "exited before"),
        (player(after="sys.exit(1)"), "exit code 1 after"),
        (player(after="print('I won')"), "printed 'I won' after"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_fouls(judge, command, reason):
    verdict = judge(command)
    assert len(verdict["failures"]) == 3
    assert reason in verdict["failures"][0]["reason"]


def test_hangs(spawn):
    """Each takes the whole timeout, so they wait side by side."""
    hanging = {
        "timed out": player(before="time.sleep(600)"),
        "flush": player(before="input = sys.stdin.readline", flush=False),
        "its line has no end": player(end=""),
        "did not exit": player(after="input()"),
    }
    judge = ["pegwise", "judge", "--json", "--game", "1x3", "--timeout", 2, "--threads", 3, "--"]
    with ThreadPoolExecutor(len(hanging)) as pool:
        runs = pool.map(lambda command: spawn(*judge, *command), hanging.values())
    for reason, done in zip(hanging, runs, strict=True):
        assert done.returncode == 1
        assert reason in json.loads(done.stdout)["failures"][0]["reason"]


def test_it_gives_up_on_a_program_that_keeps_hanging(judge):
    verdict = judge(player(before="time.sleep(600)"), "--game", "4x6", "--timeout", 0.1)
    assert verdict["games"] == len(verdict["failures"]) < verdict["planned"] == 1296


def test_strict_mode_is_enforced(judge):
    failure = judge(player(guess="'1'"), "--mode", "strict")["failures"][0]
    assert "not allowed in strict mode" in failure["reason"]


def test_stderr_is_shown_as_plain_text(run):
    command = player(before="sys.exit('\\x1b[2Jboom')")
    assert "stderr: \\x1b[2Jboom" in run("pegwise", "judge", "--game", "1x3", *command).stdout


@pytest.mark.parametrize(
    "more", ["", ", start_new_session=True", ", start_new_session=True, stdout=-3, stderr=-3"]
)
def test_it_leaves_no_process_behind(spawn, tmp_path, more):
    mark = str(tmp_path)
    command = player(before=SLEEPER.format(mark=mark, more=more))
    assert spawn("pegwise", "judge", "--game", "1x3", "--", *command).returncode == 0
    assert not alive(mark)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_judge_leaves_no_process_behind(tmp_path, number):
    mark = str(tmp_path)
    command = player(before=SLEEPER.format(mark=mark, more="") + ".wait()")
    with subprocess.Popen(["pegwise", "judge", "--timeout", "600", "--", *command]) as judge:
        while not alive(mark):
            time.sleep(0.05)
        judge.send_signal(number)
    assert judge.returncode == 128 + number
    assert not alive(mark)


def test_bad_arguments(refused):
    assert "cannot run 'no-such-program'" in refused("pegwise", "judge", "--", "no-such-program")
    assert "--sample" in refused("pegwise", "judge", "--game", "12x16", "--", "true")
    assert "timeout" in refused("pegwise", "judge", "--timeout", "nan", "--", "true")
    assert "COMMAND" in refused("pegwise", "judge")
