"""The page, in Chromium and Firefox, from the server and from the static site.

A test that names no host runs twice: in Chromium on the site, and in Firefox on the server. So it
meets each browser and each host. One that names its host runs in Chromium, unless it names
the browsers too.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server import SITE, Server, Site
from steps import DESKTOP, FILES, VIEW

expect.set_options(timeout=30_000)

START_ON_THE_SITE = """async (body) => {
    const { api } = await import("./static/host/api.js");
    location.hash = `#/game/${(await api("games", { body })).id}`;
}"""
LOAD_THE_ENGINE = """() => {
    const worker = new Worker("static/host/worker.js", { type: "module" });
    const waiting = [];
    const answer = () => new Promise((resolve) => waiting.push(resolve));
    worker.onmessage = ({ data }) => waiting.shift()(data);
    window.ask = (message) => (worker.postMessage(message), answer());
    return answer();
}"""
BORROW_THE_ENGINE = """if (performance.getEntriesByType("navigation")[0]?.type !== "reload") {
    window.Worker = class {
        constructor() { setTimeout(() => this.onmessage({ data: "{}" })); }
        async postMessage(body) {
            const response = await fetch("shared-engine", { method: "POST", body });
            this.onmessage({ data: await response.text() });
        }
        terminate() {}
    };
}"""
PROGRAMS = {
    # The shell is Chromium without its toolbars, which take longer to draw than most tests to run.
    "chromium": ["chromium-headless-shell", "chromium", "chromium-browser"],
    "firefox": ["firefox-esr", "firefox"],
}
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


@pytest.fixture(scope="package")
def browser(request, browsers):
    return browsers(getattr(request, "param", "chromium"))


def pytest_generate_tests(metafunc):
    named = {mark.args[0] for mark in metafunc.definition.iter_markers("parametrize")}
    if "setting" not in metafunc.fixturenames and not named & {"browser", "server"}:
        metafunc.parametrize("browser", list(PROGRAMS), indirect=True)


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


@pytest.fixture(scope="package")
def engine(browsers, site):
    """Hands a route to the site's own worker, which is loaded once, as that takes seconds."""
    page = browsers("chromium").new_page()
    page.goto(f"{site.url}/NOTICE.txt")
    assert page.evaluate(LOAD_THE_ENGINE) == "{}"
    return lambda route: route.fulfill(body=page.evaluate("(m) => ask(m)", route.request.post_data))


@pytest.fixture
def default_host(browser):
    has_site = SITE.exists() or os.environ.get("CI")
    return "site" if has_site and browser.browser_type.name == "chromium" else "usual"


@pytest.fixture
def server(request, tmp_path, default_host):
    """The parameter is "usual", "site", or options for a server of its own. They can name FILES."""
    host = getattr(request, "param", default_host)
    if host in ("usual", "site"):
        yield request.getfixturevalue("site" if host == "site" else "usual_server")
        return
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    options = [tmp_path / word if word in FILES else word for word in host.split()]
    with Server(tmp_path / "db", *options) as server:
        yield server


@pytest.fixture
def new_profile(request, browser, server):
    """On the site, pages share one engine, which keeps nothing between requests.

    A page that is reloaded loads its own, as do the tests of loading, in test_site.py.
    """
    if not isinstance(server, Site) or request.path.name == "test_site.py":
        return browser.new_context
    engine = request.getfixturevalue("engine")

    def new_profile(**options):
        context = browser.new_context(service_workers="block", **options)
        context.route("**/shared-engine", engine)
        context.add_init_script(BORROW_THE_ENGINE)
        return context

    return new_profile


@pytest.fixture
def visit(new_profile, server):
    """Opens a new game by these rules, or else a link: in a new profile, or `beside` a page."""
    contexts, errors = [], []

    def visit(link=None, *, beside=None, viewport=DESKTOP, scheme="null", **rules):
        if not beside:
            contexts.append(new_profile(viewport=viewport, color_scheme=scheme))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if rules and isinstance(server, Site):
            page.goto(f"{server.url}/")
            page.evaluate(START_ON_THE_SITE, rules)
        elif rules:
            page.goto(f"{server.url}/#/game/{server.post('games', **rules)['id']}")
        else:
            page.goto(link or f"{server.url}/")
        page.wait_for_selector(".board" if rules else VIEW)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
