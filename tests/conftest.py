import locale
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pegwise.engine import usable_backends

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

COMPILED = [name for name in usable_backends() if name != "python"]


def pytest_collection_modifyitems(items):
    # The longest tests go first, so that no core waits for them at the end.
    items.sort(key=lambda item: item.path.name != "test_golf.py")
    for item in items:
        is_published = "published" in item.name and "[python" in item.name
        if is_published or item.path.parent.name == "page":
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _programs_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide a missing flush.


@pytest.fixture(params=usable_backends())
def backend(request, monkeypatch):
    """Runs a test on every backend, the mirror included."""
    monkeypatch.setenv("PEGWISE_BACKEND", request.param)
    return request.param


@pytest.fixture(params=COMPILED)
def kernel(request, monkeypatch):
    """Runs a test that is too big for the mirror on every compiled backend."""
    monkeypatch.setenv("PEGWISE_BACKEND", request.param)
    return request.param


@pytest.fixture
def like_the_mirror(monkeypatch):
    """Checks that a function gives on every compiled backend what it gives on the slow mirror."""
    if not COMPILED:
        pytest.skip("the mirror is alone")

    def like_the_mirror(function):
        monkeypatch.setenv("PEGWISE_BACKEND", "python")
        expected = function()
        for name in COMPILED:
            monkeypatch.setenv("PEGWISE_BACKEND", name)
            assert function() == expected, name
        return expected

    return like_the_mirror


@pytest.fixture
def run(tmp_path):
    """Runs a real process in an empty folder, and checks that it shows no traceback."""

    def run(*command, stdin="", env=None):
        done = subprocess.run(
            [str(word) for word in command],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            timeout=200,
        )
        done.stdout = done.stdout.decode().replace("\r\n", "\n")
        done.stderr = done.stderr.decode(locale.getpreferredencoding()).replace("\r\n", "\n")
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def refused(run):
    """Runs a process that must fail with one line on stderr, and returns that line."""

    def refused(*command, code=2, **options):
        done = run(*command, **options)
        assert done.returncode == code, done.stderr
        assert done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    return refused
