"""What only the static site has to do."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect
from server import SITE, needs_nginx, nginx
from steps import enter, held, in_both_browsers, press, see, see_row, serving, start, text

pytestmark = serving("site")


@pytest.fixture
def without(server):
    yield server.missing
    server.missing.clear()


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "pegwise.zip"])
@in_both_browsers
def test_the_board_needs_no_engine_and_a_failed_load_says_so(visit, without, name):
    without.add(name)
    page = visit()
    press(page, "Play Classic")
    see(page, "Row 1 of 15")
    enter(page, "1122", "The engine could not be loaded")
    without.clear()
    enter(page, "", "Row 2 of 15")
    see_row(page, "Row 1. Red, Red, Blue, Blue")


def test_a_game_has_its_usual_rows_before_the_engine_and_after(visit, without):
    without.add("pegwise.zip")
    page = visit(game="wordle", boards=4, secret="house/mouse/crane/slate")
    see(page, "Row 1 of 9")
    see(page, "The engine could not be loaded")
    without.clear()
    enter(page, "moist", "Row 2 of 9")


def test_it_asks_no_other_host_and_then_works_offline(visit, server):
    page, asked = visit(), []
    page.context.on("request", lambda request: asked.append(request.url))
    expect(text(page, "Duel")).to_be_hidden()
    see(page, "Ready for offline use")
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    see(page, "Ready for offline use")
    server.missing.update([path.name for path in SITE.rglob("*")], ["path"])
    page.reload()
    start(page, "Helper", "1,296 codes fit")
    server.missing.clear()
    assert all(url.startswith(server.url) for url in asked)


def test_moves_in_two_tabs_before_the_engine_has_loaded(visit):
    page = visit()
    with held(page.context, "pegwise.zip"):
        page.reload()
        press(page, "Play Classic", "Red 1", "Red 1", "Red 1", "Red 1", "Score")
        press(page, "Blue 2", "Blue 2", "Blue 2", "Blue 2", "Score")
        tab = visit(page.url, beside=page)
        press(tab, "Hint")
    for each in (page, tab):
        see_row(each, "Row 2. Blue, Blue, Blue, Blue: ")
        see(each, "Row 3 of 15")


@needs_nginx
def test_nginx_a_redirect_and_an_update(visit, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    redirect = "if ($request_uri = /index.html) { return 301 /; }"
    with nginx(tmp_path, f"root {site}; {redirect}") as port:
        page = visit(f"http://127.0.0.1:{port}/")
        see(page, "Ready for offline use")
        page.goto(f"{page.url}index.html")
        see(page, "Ready for offline use")
        for name, old in (("offline.js", 'VERSION = "'), ("index.html", "<title>")):
            (site / name).write_text((site / name).read_text().replace(old, f"{old}newer "))
        page.evaluate("navigator.serviceWorker.ready.then((own) => void own.update())")
        see(page, "A new version is ready")
        page.reload(wait_until="commit")
        expect(page).to_have_title("newer pegwise")


def test_the_licences_go_with_it(server):
    notice = (SITE / "NOTICE.txt").read_text("utf-8")
    for words in ("PYTHON SOFTWARE FOUNDATION LICENSE", "libffi", "Rich Felker", "Mark Adler"):
        assert words in notice


def test_the_download_is_small(server):
    files = [path for path in SITE.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
