"""What differs between systems: limits, stacks, pipes, and the places of files."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import pegwise
from pegwise import resources
from pegwise.proofs import prover
from pegwise.stdio import program

WORDS = "año\nala\nola\noso\n"


@pytest.mark.skipif(not os.environ.get("PEGWISE_REQUIRE_NATIVE"), reason="it may be a plain build")
def test_a_build_has_the_vector_kernel_of_its_cpu(monkeypatch):
    from numpy._core._multiarray_umath import __cpu_features__ as features

    monkeypatch.delenv("PEGWISE_BACKEND", raising=False)
    kernels = {"AVX512BW": "avx512", "AVX2": "avx2", "ASIMD": "neon"}
    best = next((kernel for name, kernel in kernels.items() if features.get(name)), "portable")
    assert pegwise.backend() == best


@pytest.fixture
def small_container(monkeypatch):
    proclimits = pytest.importorskip("proclimits", reason="only Linux has cgroups")
    budget = proclimits.MemoryBudget(limit=200 << 20, used=0, available=200 << 20)
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: 0.5)
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: budget)
    monkeypatch.setattr(resources, "_granted", resources._granted.__wrapped__)


@pytest.mark.usefixtures("small_container")
def test_a_container_limits_threads_and_memory():
    assert resources.thread_count(None) == 1
    with pytest.raises(pegwise.LimitError, match=r"the limit is 200\.0 MB$"):
        pegwise.build(pegwise.Pegs(7, 8), "knuth", memory="8G")


DEEP = """
import threading, pegwise
threading.stack_size(128 << 10)
words = ["a" + chr(0x4E00 + n) for n in range(189)]
print(pegwise.build(pegwise.Words(words, mode="hard"), "lookahead", width=1, threads=2).worst)
"""


def test_the_deepest_search_runs_where_threads_have_small_stacks(run):
    assert run(sys.executable, "-c", DEEP).stdout == "189\n"


def test_a_closed_pipe_exits_1(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["pegwise", "tree"], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "pegwise: the output was closed early\n")


def test_a_judged_python_program_speaks_utf8(spawn, tmp_path):
    (tmp_path / "w.txt").write_text("año\n", encoding="utf-8")
    player = [sys.executable, "-c", r"print('a\xf1o', flush=True); input()"]
    judge = ["pegwise", "judge", "--answers", "w.txt", "--"]
    assert spawn(*judge, *player, env={"PYTHONIOENCODING": "cp1252"}).returncode == 0


def test_a_judged_command_is_passed_on_as_it_is(spawn, tmp_path):
    (tmp_path / "file").touch()
    player = [sys.executable, "-c", "import sys; sys.exit(' '.join(sys.argv[1:]))"]
    words = "* $PATH %PATH% %% ~"
    done = spawn("pegwise", "judge", "--json", "--sample", 1, "--", *player, *words.split())
    assert json.loads(done.stdout)["failures"][0]["stderr"].strip() == words


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has PATHEXT")
def test_the_judge_finds_a_batch_file(run, tmp_path):
    (tmp_path / "mysolver.cmd").write_text("@pegwise-solver\n")
    assert run("pegwise", "judge", "--sample", 1, "--", "mysolver").returncode == 0


@pytest.mark.parametrize("error", [OSError(errno.EIO, ""), SystemError(), psutil.AccessDenied()])
def test_the_judge_ends_strays_past_a_process_that_it_cannot_read(monkeypatch, error):
    sleeper = [sys.executable, "-c", "print(flush=True); import time; time.sleep(100)"]
    mark, usual = f"test-{os.urandom(8).hex()}", psutil.Process.environ
    env = os.environ | {"PEGWISE_JUDGE_RUN": mark}
    with subprocess.Popen(sleeper, env=env, stdout=subprocess.PIPE) as stray:

        def environ(process):
            if process.pid == stray.pid:
                return usual(process)
            raise error

        stray.stdout.readline()
        monkeypatch.setattr(psutil.Process, "environ", environ)
        program.kill_strays(mark)
        assert stray.wait(20) != 0


@pytest.mark.parametrize(
    "command",
    [
        "tree --answers w.txt",
        "tree --answers other.txt --guesses w.txt",
        "tree --answers other.txt --exclude w.txt",
        "tree --answers other.txt --weights w.txt",
        "tree --answers link.txt",
        "prove --answers w.txt",
    ],
)
def test_no_output_replaces_an_input(refused, tmp_path, command):
    for name in ("w.txt", "other.txt"):
        (tmp_path / name).write_text(WORDS, encoding="utf-8")
    os.link(tmp_path / "w.txt", tmp_path / "link.txt")
    assert "cannot be both the output and" in refused("pegwise", *command.split(), "-o", "./w.txt")
    assert (tmp_path / "w.txt").read_text(encoding="utf-8") == WORDS


@pytest.mark.parametrize("name", ["x" * 300 + ".json", *["a?.json"] * (sys.platform == "win32")])
def test_an_illegal_name_is_refused_before_the_search(refused, tmp_path, name):
    assert "cannot write" in refused("pegwise", "tree", "--game", "6x6", "-o", name)
    assert not any(tmp_path.iterdir())


def kept_file(error):
    return Path(str(error.value).partition("; the result is kept in ")[2])


@pytest.mark.parametrize("mishap", [os.mkdir, lambda path: shutil.rmtree(path.parent)])
def test_a_result_that_cannot_take_its_place_is_kept(tmp_path, monkeypatch, mishap):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "out").mkdir()
    path, search = tmp_path / "out" / "proof.jsonl.gz", prover.solving
    monkeypatch.setattr(prover, "solving", lambda *given: mishap(path) or search(*given))
    with pytest.raises(pegwise.OptionError, match="cannot write") as error:
        pegwise.prove(pegwise.Pegs(3, 4), path)
    assert pegwise.check_proof(kept_file(error)).value == 206


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_result_is_kept_if_its_place_is_open_elsewhere(tmp_path):
    tree = pegwise.build(pegwise.Pegs(3, 4), "knuth")
    with open(tmp_path / "t.json", "w"), pytest.raises(pegwise.OptionError) as error:
        tree.save(tmp_path / "t.json")
    assert pegwise.load(kept_file(error)) == tree


@pytest.mark.parametrize(
    ("words", "start"),
    [(["año", "ala"], b"\xef\xbb\xbfala\n"), (["ola", "ala"], b"ala\n")],
)
def test_a_csv_with_accents_tells_a_spreadsheet_its_encoding(tmp_path, words, start):
    tree = pegwise.build(game := pegwise.Words(words), "first")
    tree.save(tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().startswith(start)
    assert pegwise.load(tmp_path / "t.csv", game) == tree


def test_a_csv_keeps_a_spreadsheet_from_changing_words(tmp_path):
    changed, safe = ["-1+2=1", "=1+2+3", "001234", "1-2-30", "12e345"], ["1+9=10", "100003"]
    game = pegwise.Words(changed + safe, alphabet="0123456789+-=")
    (tree := pegwise.build(game, "first")).save(tmp_path / "t.csv")
    cells = set((tmp_path / "t.csv").read_text().replace(",", "\n").split())
    assert cells == {*safe, *(f"'{word}" for word in changed)}
    assert pegwise.load(tmp_path / "t.csv", game) == tree
