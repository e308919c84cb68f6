"""The page, in Chromium and Firefox."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server import Server
from steps import DESKTOP, FILES

expect.set_options(timeout=30_000)

PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
OPTIONS = {
    "chromium": {"args": ["--disable-gpu", "--disable-software-rasterizer"]},  # Emulation is slow.
    "firefox": {"channel": "moz-firefox"},  # Not Playwright's own build.
}


@pytest.fixture(scope="package")
def browsers():
    """Starts each browser when it is first asked for."""
    with sync_playwright() as playwright:
        started = {}

        def start(name):
            path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
            if not path and not os.environ.get("CI"):
                pytest.skip(f"there is no {name} on the PATH")
            assert path
            return playwright[name].launch(executable_path=path, **OPTIONS[name])

        yield lambda name: started.get(name) or started.setdefault(name, start(name))


@pytest.fixture(params=list(PROGRAMS), scope="package")
def browser(request, browsers):
    return browsers(request.param)


@pytest.fixture(scope="package")
def usual_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page") / "db") as server:
        yield server


@pytest.fixture
def server(request, tmp_path):
    """A test may give options for a server of its own as the parameter. They can name FILES."""
    if not hasattr(request, "param"):
        yield request.getfixturevalue("usual_server")
        return
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    options = [tmp_path / word if word in FILES else word for word in request.param.split()]
    with Server(tmp_path / "db", *options) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a new game by these rules, or else a link: in a new profile, or `beside` a page."""
    contexts, errors = [], []

    def visit(link=None, *, beside=None, viewport=DESKTOP, scheme="null", **rules):
        if not beside:
            contexts.append(browser.new_context(viewport=viewport, color_scheme=scheme))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if rules:
            link = f"{server.url}/#/game/{server.post('games', **rules)['id']}"
        page.goto(link or server.url)
        page.wait_for_selector("main > *")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
