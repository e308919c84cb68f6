"""The page, in Chromium and Firefox, from the server and from the static site."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server import SITE, Server, Site
from steps import DESKTOP, FILES

expect.set_options(timeout=30_000)

START_ON_THE_SITE = """async (body) => {
    const { api } = await import("./static/host/api.js");
    location.hash = `#/game/${(await api("games", { body })).id}`;
}"""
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


@pytest.fixture(scope="package")
def site():
    if not SITE.exists() and not os.environ.get("CI"):
        pytest.skip("`make site` has not been run")
    with Site() as site:
        yield site


@pytest.fixture(params=["usual", "site"])
def server(request, tmp_path, browser):
    """A test may give options for a server of its own as the parameter. They can name FILES."""
    is_firefox = browser.browser_type.name == "firefox"
    if request.param == "site" and is_firefox and request.path.name != "test_site.py":
        pytest.skip("Firefox is slow to load the engine for every test")
    if request.param in ("usual", "site"):
        yield request.getfixturevalue("site" if request.param == "site" else "usual_server")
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
        if rules and isinstance(server, Site):
            page.goto(f"{server.url}/")
            page.evaluate(START_ON_THE_SITE, rules)
        elif rules:
            page.goto(f"{server.url}/#/game/{server.post('games', **rules)['id']}")
        else:
            page.goto(link or f"{server.url}/")
        page.wait_for_selector(".board" if rules else "main > *")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
