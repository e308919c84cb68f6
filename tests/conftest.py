import gc
import os
import signal
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest
import verdicts
from hypothesis import HealthCheck, settings
from programs import ENTRY_POINTS, as_a_process, in_this_process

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
STRIDE = 3
"""`make test` runs one in so many seeds, or cases of a `sampled` test, and `test-slow` the rest."""
VERIFIED = {"verified", "proofs", "test_symmetries.py", "test_release.py"}
"""The folders and files whose tests get that mark, but for the large cases marked `slow`."""


def pytest_addoption(parser):
    parser.addoption(
        "--sanitized",
        action="store_true",
        help="leave out the mirror, the Python checker, and but for test_engine.py, slower kernels",
    )
    parser.addoption(
        "--verified", metavar="PROGRAM", help="also give each proof to the checker in Lean"
    )


def pytest_configure(config):
    verdicts.TRUST_THE_FAST_ONE = config.option.sanitized


def _backends_of(item):
    if not item.config.option.sanitized:
        return usable_backends()
    return COMPILED if item.path.name == "test_engine.py" else COMPILED[:1]


def _parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def _has_its_backend(item):
    given = _parameters(item)
    return all(given[name] in _backends_of(item) for name in given.keys() & {"backend", "kernel"})


def pytest_collection_modifyitems(config, items):
    if config.option.sanitized:
        items[:] = filter(_has_its_backend, items)
    # The longest tests go first, so that no core waits for them at the end.
    items.sort(key=lambda item: item.path.name != "test_golf.py")
    cases = defaultdict(count)
    for item in items:
        if VERIFIED & {item.path.parent.name, item.path.name} and "slow" not in item.keywords:
            item.add_marker(pytest.mark.verified)
        is_published = "published" in item.name and "[python" in item.name
        is_sampled = item.get_closest_marker("sampled")
        number = next(cases[item.function]) if is_sampled else _parameters(item).get("seed", 0)
        is_put_off = number % STRIDE and not config.option.sanitized
        if is_published or is_put_off or item.path.parent.name in ("page", "verified"):
            item.add_marker(pytest.mark.slow)


def pytest_runtest_setup(item):
    verdicts.VERIFIED = item.get_closest_marker("verified") and item.config.option.verified


def pytest_collection_finish():
    """Spares the garbage collector all that was imported, and most passes over the caches."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_works():
    """A shell starts a background job with SIGINT ignored, which every child would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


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


def _each_of(names, monkeypatch):
    def each():
        for name in names:
            monkeypatch.setenv("PEGWISE_BACKEND", name)
            print("backend:", name)  # A failure shows this, and the last one is at fault.
            yield name
        monkeypatch.delenv("PEGWISE_BACKEND")

    return each


@pytest.fixture
def backends(request, monkeypatch):
    """`for _ in backends():` runs on each in turn, so that what is expected is found only once."""
    return _each_of(_backends_of(request.node), monkeypatch)


@pytest.fixture
def kernels(request, monkeypatch):
    """As `backends`, without the mirror."""
    if not COMPILED:
        pytest.skip("the mirror is alone")
    return _each_of([name for name in _backends_of(request.node) if name in COMPILED], monkeypatch)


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


def _runner(folder, way_to_run):
    def run(*command, stdin="", env=None):
        words = [str(word) for word in command]
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        return way_to_run(words[0])(words, typed, folder, env or {})

    return run


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder: pegwise's own in this process, and others as `spawn`."""
    return _runner(tmp_path, lambda name: in_this_process if name in ENTRY_POINTS else as_a_process)


@pytest.fixture
def spawn(tmp_path):
    """Runs a real process in an empty folder, and checks that it shows no traceback."""
    return _runner(tmp_path, lambda _: as_a_process)


@pytest.fixture
def refused(run):
    """Runs a command that must fail with one line on stderr, and returns that line."""

    def refused(*command, code=2, **options):
        done = run(*command, **options)
        assert done.returncode == code, done.stderr
        assert done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    return refused
