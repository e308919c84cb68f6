"""Searches on a real Dask cluster, on loopback."""

import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from operator import mul

import psutil
import pytest

import pegwise
from pegwise.jobs import cluster
from pegwise.jobs.job import Job

distributed = pytest.importorskip("distributed")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="it needs signals"),
]

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
TREE = ["pegwise", "tree", "--strategy", "optimal", "--json"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture
def run(spawn):
    """What Dask prints, and leaves running, shows only in a real process."""
    return spawn


@pytest.fixture
def start(tmp_path):
    """Starts a process that is killed at the end of the test."""
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(list(map(str, command)), cwd=tmp_path, text=True, **options)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def scheduler(start, tmp_path):
    file = tmp_path / "scheduler.json"
    process = start("dask", "scheduler", "--port", 0, "--scheduler-file", file, *LOOPBACK)
    until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    process.address = json.loads(file.read_text())["address"]
    return process


@pytest.fixture
def hire(start, scheduler):
    def hire(name, *more, **options):
        flags = ["--name", name, "--nthreads", 1, "--no-nanny", *LOOPBACK]
        return start("dask", "worker", scheduler.address, *flags, *more, **options)

    return hire


def busy_workers(client):
    workers = client.scheduler_info()["workers"]
    return {
        workers[at]["name"] for at, jobs in client.processing().items() if jobs and at in workers
    }


def statuses(client):
    return [worker["status"] for worker in client.scheduler_info()["workers"].values()]


PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_workers_join_and_die(start, scheduler, hire, tmp_path):
    options = ["--scheduler", scheduler.address, "--checkpoint", "c.db", "--json"]
    search = start("pegwise", "prove", "--game", "4x8", "-o", "p.jsonl", *options, **PIPES)
    assert "no workers" in search.stderr.readline()
    first = hire("first")
    with distributed.Client(scheduler.address) as client:
        until(lambda: "first" in busy_workers(client))
        until(lambda: (tmp_path / "c.db").stat().st_size > 6 * 4096)  # It has finished some jobs.
        first.send_signal(signal.SIGSTOP)  # Now the search cannot end without the job that it has.
        until(lambda: "first" in busy_workers(client))
    hire("second"), hire("third")
    assert search.poll() is None
    first.kill()
    assert json.loads(search.communicate()[0])["value"] == 20471
    assert pegwise.check_proof(tmp_path / "p.jsonl", fast=True).value == 20471


def test_paused_workers_are_named_and_others_finish(start, scheduler, hire):
    hire("cramped", "--memory-limit", "20MiB")
    with distributed.Client(scheduler.address) as client:
        until(lambda: statuses(client) == ["paused"])
    search = start(*TREE, "--scheduler", scheduler.address, **PIPES)
    assert "paused every worker for memory; waiting for one: lower" in search.stderr.readline()
    hire("roomy")
    assert json.loads(search.communicate()[0])["total"] == 5625


@pytest.mark.filterwarnings("ignore::pegwise.PegwiseWarning")
def test_a_worker_that_its_cache_paused_resumes(scheduler, hire):
    hire("only", "--memory-limit", "500MiB")
    ballast, found = partial(mul, b"x", 400 << 20), []
    with (
        distributed.Client(scheduler.address) as client,
        cluster.connected(scheduler.address, ballast, 1, lambda: None) as pool,
    ):
        pool.start(Job(len), found.append)
        until(lambda: statuses(client) == ["paused"])
        pool.start(Job(len), found.append)
        until(lambda: pool.step() or not pool.pending)
    assert found == [2, 2]


@pytest.mark.filterwarnings("ignore:Dask has paused")
@pytest.mark.parametrize("status", ["paused", "closing_gracefully"])
@pytest.mark.parametrize("earlier_jobs", [0, 1])
def test_a_job_leaves_a_worker_that_will_not_start_it(scheduler, hire, status, earlier_jobs):
    """With no earlier job, the worker also holds the task that all jobs wait for."""

    def stall(dask_worker):
        dask_worker.state.running = False  # The scheduler does not know yet, and sends it work.

    def declare(dask_worker):
        dask_worker.status = type(dask_worker.status)[status]

    hire("first", "--memory-limit", 0)
    found = []
    with distributed.Client(scheduler.address) as client, ExitStack() as stack:
        client.wait_for_workers(1)
        if not earlier_jobs:
            client.run(stall)
        pool = stack.enter_context(cluster.connected(scheduler.address, object, 1, lambda: None))
        if earlier_jobs:
            pool.start(Job(len), found.append)
            until(lambda: pool.step() or not pool.pending)
            until(lambda: not busy_workers(client))
            client.run(stall)
        pool.start(Job(len), found.append)
        until(lambda: busy_workers(client) == {"first"})
        client.run(declare)
        hire("second")
        until(lambda: sorted(statuses(client)) == [status, "running"])
        until(lambda: pool.step() or not pool.pending)
        assert (found, pool.capacity) == ([2] * (1 + earlier_jobs), 1)


@pytest.mark.parametrize(
    ("source", "message"),
    [('__version__ = "0.0.1"', "has pegwise 0.0.1"), ("raise ImportError", "has no pegwise")],
)
def test_a_worker_needs_this_version(refused, scheduler, hire, tmp_path, source, message):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "pegwise.py").write_text(source)
    hire("odd", env={**os.environ, "PYTHONPATH": str(tmp_path / "other")})
    with distributed.Client(scheduler.address) as client:
        client.wait_for_workers(1)
    assert message in refused(*TREE, "--scheduler", scheduler.address)


def test_a_scheduler_that_dies_is_an_error(start, scheduler):
    search = start(*TREE, "--scheduler", scheduler.address, **PIPES)
    assert "no workers" in search.stderr.readline()
    scheduler.kill()
    assert search.communicate()[1] == "pegwise: the connection to the Dask scheduler was lost\n"
    assert search.returncode == 2


def test_a_scheduler_that_is_not_there_is_an_error(refused):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        assert "no Dask scheduler answers" in refused(*TREE, "--scheduler", address)
        port.listen()  # As a port that is not a scheduler's does.
        assert "no Dask scheduler answers" in refused(*TREE, "--scheduler", address)
    for bad in ("", "nonsense://127.0.0.1:1", address.replace("tcp", "tls")):
        assert "no Dask scheduler answers" in refused(*TREE, "--scheduler", bad)


def test_a_local_cluster_solves_a_word_game(run):
    rules = ["--game", "wordle", "--mode", "hard", "crane=bbbbb"]
    done = run(*TREE, *rules, "--scheduler", "local", "--threads", 2)
    assert done.stderr == ""
    assert json.loads(done.stdout)["total"] == json.loads(run(*TREE, *rules).stdout)["total"]


def test_a_local_cluster_stays_on_loopback_and_ends_with_ctrl_c(start, tmp_path):
    options = ["--game", "4x11", "--scheduler", "local", "--threads", 2, "--checkpoint", "c.db"]
    search = start(*TREE, *options, start_new_session=True, **PIPES)
    family = lambda: [parent, *parent.children(recursive=True)]  # noqa: E731
    parent = psutil.Process(search.pid)
    until(lambda: sum(child.cpu_times().user > 2 for child in family()[1:]) == 2)
    processes = family()
    sockets = [connection for process in processes for connection in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}

    os.killpg(search.pid, signal.SIGINT)  # As a terminal does.
    assert re.fullmatch(r"pegwise: stopped; .*\n+", search.communicate()[1])
    assert search.returncode == 130
    until(lambda: not any(p.is_running() and p.status() != "zombie" for p in processes))


def answer_to(port, context):
    """Return the first byte that a Dask server sends, which greets whoever it admits."""
    with (
        suppress(OSError),
        socket.create_connection(("127.0.0.1", port), timeout=30) as plain,
        context.wrap_socket(plain) as secured,
    ):
        return secured.recv(1)
    return b""


def status_of(port, path):
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port)) as web:
        web.request("GET", path)
        return web.getresponse().status
    return None


def test_a_local_cluster_admits_nobody_else(monkeypatch):
    ours, other = distributed.Security.temporary(), distributed.Security.temporary()
    monkeypatch.setattr(distributed.Security, "temporary", lambda: ours)
    owner, stranger = (each.get_connection_args("client")["ssl_context"] for each in (ours, other))
    stranger.load_verify_locations(cadata=ours.tls_ca_file)
    nameless = ssl.create_default_context(cadata=ours.tls_ca_file)
    nameless.check_hostname = False
    pages = ["/", "/health", "/status", "/metrics", "/json/identity.json", "/info/main/logs.html"]

    before = set(psutil.Process().children(recursive=True))
    with cluster.connected("local", object, 1, lambda: None):
        started = set(psutil.Process().children(recursive=True)) - before
        sockets = [each for process in started for each in process.net_connections()]
        ports = {each.laddr.port for each in sockets if each.status == "LISTEN"}
        web = {port for port in ports if status_of(port, "/")}
        assert {status_of(port, page) for port in web for page in pages} == {404}
        assert len(ports - web) == 3  # The scheduler, the worker, and the nanny that restarts it.
        for port in ports - web:
            assert answer_to(port, owner)
            assert not answer_to(port, stranger)
            assert not answer_to(port, nameless)


def test_a_local_cluster_does_not_start_without_credentials(monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    with pytest.raises(pegwise.OptionError, match='needs the extra "cluster"'):
        pegwise.build(pegwise.Pegs(), "optimal", scheduler="local")


def test_a_ranking(run):
    done = run("pegwise", "rank", "--top=3", "--scheduler=local", "--threads=2", "--json")
    assert [each["total"] for each in json.loads(done.stdout)["guesses"]] == [5625, 5673, 5702]
