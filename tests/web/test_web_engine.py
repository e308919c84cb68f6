"""Sharing the engine among players."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest
from engine_calls import clock, die, wait_for_file
from server import Server

import pegwise
from pegwise.web.server import thinker
from pegwise.web.server.api import Host
from pegwise.web.server.app import create_app
from pegwise.web.server.store import Store
from pegwise.web.service.errors import BusyError

GAME = pegwise.Pegs()


@pytest.fixture
def engine():
    with closing(thinker.Thinker()) as engine:
        yield engine


def test_a_quick_call_never_waits_for_slow_ones(engine, tmp_path):
    async def scene():
        calls = [engine.run(wait_for_file, GAME, path=tmp_path / "go") for _ in range(6)]
        slow = [asyncio.create_task(call) for call in calls]
        await asyncio.sleep(0)
        assert await engine.run(str, GAME) == "4x6"
        assert not any(task.done() for task in slow)
        (tmp_path / "go").touch()
        assert os.getpid() not in await asyncio.gather(*slow)

    asyncio.run(scene())


def test_a_call_has_its_trial_before_a_burst_that_came_earlier(engine, monkeypatch):
    monkeypatch.setattr(thinker, "TRIAL_SECONDS", 60)

    async def scene():
        calls = [asyncio.create_task(engine.run(clock, GAME)) for _ in range(12)]
        times = await asyncio.gather(*calls)
        assert sum(times[-3:]) < sum(times[thinker.QUICK_PROCESSES :][:3])

    asyncio.run(scene())


def test_the_engine_has_a_time_limit(engine, monkeypatch, tmp_path):
    monkeypatch.setattr(thinker, "MAX_SECONDS", 0.05)
    with pytest.raises(pegwise.LimitError, match="seconds"):
        asyncio.run(engine.run(wait_for_file, GAME, path=tmp_path / "never"))


def test_a_process_that_dies_is_replaced(engine):
    async def scene():
        with pytest.raises(BusyError, match="restart"):
            await engine.run(die, GAME)
        assert await engine.run(str, GAME) == "4x6"

    asyncio.run(scene())


def test_too_many_requests_get_429(monkeypatch, tmp_path):
    async def scene(app):
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as api:
            call = engine.run(wait_for_file, GAME, path=tmp_path / "go")
            waiting = asyncio.create_task(call)
            refused = await api.post("/api/advice", json={})
            (tmp_path / "go").touch()
            await waiting
            return refused, await api.post("/api/advice", json={})

    monkeypatch.setattr(thinker, "MAX_WAITING", 1)
    monkeypatch.setattr(thinker, "TRIAL_SECONDS", 60)
    with closing(Store(tmp_path / "db")) as store, closing(thinker.Thinker()) as engine:
        refused, later = asyncio.run(scene(create_app(Host(store, engine, GAME), [])))
    assert (refused.status_code, later.status_code) == (429, 200)
    assert "busy" in refused.json()["detail"]


def long_review(server):
    """Returns the path of a request that takes long, as no guess leaves few secrets."""
    game = server.post("games", game="12x16", rows=199, secret="1" * 12)["id"]
    for number in range(60):
        guess = f"{number:012b}".translate(str.maketrans("01", "23"))
        server.post(f"games/{game}/guesses", guess=guess)
    server.post(f"games/{game}/resignation")
    return f"games/{game}/review"


def thinking_process(server):
    """Returns the one that has worked more than its spare, paused so that it cannot finish."""
    while True:
        children = psutil.Process(server.process.pid).children()
        used = {child: child.cpu_times().user for child in children}
        if used and max(used.values()) - min(used.values()) > 0.5:
            (busiest := max(used, key=used.get)).suspend()
            return busiest
        time.sleep(0.02)


@pytest.mark.slow
def test_work_is_dropped_when_its_client_goes(tmp_path):
    with Server(tmp_path / "db") as server:
        request = f"GET /api/{long_review(server)} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(request.encode())
            process = thinking_process(server)
        process.wait(20)
        assert server.post("advice")["remaining"] == 1296


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a process group")
@pytest.mark.slow
def test_ctrl_c_during_a_question(tmp_path):
    popen = {"stderr": subprocess.PIPE, "start_new_session": True}
    with Server(tmp_path / "db", **popen) as server, server.client() as api:
        with ThreadPoolExecutor() as pool:
            reply = pool.submit(api.get, long_review(server))
            process = thinking_process(server)
            os.killpg(server.process.pid, signal.SIGINT)
        assert (reply.result().status_code, reply.result().json()) == (
            503,
            {"detail": "the server is stopping"},
        )
        assert "Traceback" not in server.process.communicate()[1]
        assert not process.is_running()
