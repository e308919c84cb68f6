"""What only the static site has to do."""

import gzip

import pytest
from playwright.sync_api import expect
from server import SITE
from steps import enter, press, see, see_row, serving, start, text

pytestmark = serving("site")


@pytest.fixture
def without(server):
    yield server.missing
    server.missing.clear()


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "pegwise.zip"])
def test_the_board_needs_no_engine_and_a_failed_load_says_so(visit, without, name):
    without.add(name)
    page = visit()
    press(page, "Play Classic")
    see(page, "Row 1 of 15")
    enter(page, "1122", "The engine could not be loaded")
    without.clear()
    enter(page, "", "Row 2 of 15")
    see_row(page, "Row 1. Red, Red, Blue, Blue")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_game_has_its_usual_rows_before_the_engine_and_after(visit, without):
    without.add("pegwise.zip")
    page = visit(game="wordle", boards=4, secret="house/mouse/crane/slate")
    see(page, "Row 1 of 9")
    see(page, "The engine could not be loaded")
    without.clear()
    enter(page, "moist", "Row 2 of 9")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_it_asks_no_other_host_and_then_works_offline(visit, server):
    page, asked = visit(), []
    page.context.on("request", lambda request: asked.append(request.url))
    expect(text(page, "Duel")).to_be_hidden()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.missing.update([path.name for path in SITE.rglob("*")], ["path"])
    page.reload()
    start(page, "Helper", "1,296 codes fit")
    server.missing.clear()
    assert all(url.startswith(server.url) for url in asked)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_the_download_is_small(server):
    files = [path for path in SITE.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
