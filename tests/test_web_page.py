"""The page in Chromium. With PEGWISE_SCREENSHOTS naming a folder, each audited state is saved."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from server import Server

DESKTOP, PHONE = {"width": 1100, "height": 800}, {"width": 375, "height": 667}
expect.set_options(timeout=30_000)

MARKUP, LONG, FAR = "<b>two  spaces</b>", "W" * 60, "<i>far</i>" + "m" * 50
FILES = {
    "words.txt": "least\nslate\nhouse\nmouse\n",
    "sums.txt": "12+35=47\n48-32=16\n10+20=30\n",
    "table.csv": f"guess,{MARKUP},{LONG},0\n{MARKUP},,so  near,{FAR}\n{LONG},so  near,,so  near\n"
    f"0,{FAR},so  near,\nspare,0,0,0\n",
}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path and not os.environ.get("CI"):
        pytest.skip("there is no chromium on the PATH")
    assert path
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def server(request, tmp_path):
    """A test may give the server's options as this fixture's parameter. They can name FILES."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    options = getattr(request, "param", "").split()
    with Server(tmp_path / "db", *(tmp_path / o if o in FILES else o for o in options)) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser context of its own: a new game by these rules, or else a link."""
    contexts, errors = [], []

    def visit(link=None, *, viewport=DESKTOP, scheme="light", **rules):
        contexts.append(browser.new_context(viewport=viewport, color_scheme=scheme))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if rules:
            game = page.request.post(f"{server.url}/api/games", data=rules).json()
            link = f"{server.url}/#/game/{game['id']}"
        page.goto(link or server.url)
        page.wait_for_selector("main > *")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors


def see(page, text):
    expect(page.locator("body").get_by_text(text).first).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, code, then):
    page.keyboard.type(code)
    page.keyboard.press("Enter")
    see(page, then)


def audit(page, state):
    if folder := os.environ.get("PEGWISE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{state}.png"), animations="disabled")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def start(page, way):
    press(page, "New game")
    page.get_by_label(way).check()
    press(page, "Start")


def test_a_win_with_the_mouse(visit):
    page = visit(secret="1566")
    expect(page.locator(".current")).to_contain_text("Red")
    for row, colors in enumerate([["Blue 2"] * 4, ["Red 1", "Green 5", "Pink 6", "Pink 6"]]):
        see(page, f"Row {row + 1} of 15")
        for column, color in enumerate(colors):
            press(page, color)
            page.locator(f".row:nth-child(9) [data-column='{column}']").click()
        press(page, "Score row")
    see(page, "You won in 2 guesses!")
    first, second = (page.locator(".board .row").nth(n) for n in (0, 1))
    assert first.bounding_box()["y"] > second.bounding_box()["y"]
    assert (first.locator(".cross").count(), second.locator(".black").count()) == (1, 4)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_loss_by_keyboard_alone(visit, scheme):
    page = visit(secret="3632", rows=4, scheme=scheme)
    enter(page, "112", "Fill the whole row")
    enter(page, "2", "Row 2 of 4")
    page.get_by_label("Show how many").press("Space")
    see(page, "256 codes left")
    page.get_by_role("button", name="Hint").press("Enter")
    see(page, "proven best")
    audit(page, f"playing-{scheme}")
    enter(page, "1344", "Row 3 of 4")
    enter(page, "3526", "Row 4 of 4")
    enter(page, "1462", "The code was Purple, Pink, Purple, Blue")
    see(page, "Regret is")
    audit(page, f"lost-{scheme}")
    for name in ("How to play", "New game"):
        page.get_by_role("button", name=name).press("Enter")
        audit(page, f"{name.split()[0].lower()}-{scheme}")
        page.keyboard.press("Escape")


@pytest.mark.parametrize("name", ["4x6", "12x16"])
def test_a_phone(visit, name):
    page = visit(game=name, seed=1, viewport=PHONE)
    page.get_by_label("as soon as it is full").check()
    page.keyboard.type("112233445566"[: int(name.split("x")[0])])
    see(page, "Row 2 of 15")
    page.evaluate("scrollTo(0, 0)")
    for part in (".active", ".palette"):
        expect(page.locator(part)).to_be_in_viewport()
    audit(page, f"phone-{name}")


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_a_word_game(visit, scheme, viewport):
    page = visit(
        game="wordle", mode="hard", rows=6, secret="house", scheme=scheme, viewport=viewport
    )
    enter(page, "shore", "Row 2 of 6")
    expect(page.get_by_role("button", name="e, in the right place")).to_be_visible()
    enter(page, "crane", "it needs the letter s")
    audit(page, f"words-{scheme}")


def test_the_computer_points_to_the_wrong_row(visit):
    page = visit()
    start(page, "The computer breaks mine")
    for guess, black, white in (
        ("Red, Red, Blue, Purple", 1, 1),
        ("Red, Yellow, Red, Green", 3, 1),
    ):
        see(page, f"I guess {guess}")
        page.get_by_label("Black pegs").select_option(str(black))
        page.get_by_label("White pegs").select_option(str(white))
        press(page, "Give feedback")
    see(page, "Check row 2")
    audit(page, "repair")
    press(page, "Row 2 was 1 black, 3 white (black and white swapped)")
    see(page, "2 codes left")
    audit(page, "solver")


def test_two_players_and_a_restart(visit, server):
    ada = visit()
    start(ada, "Two players")
    see(ada, "Choose the code")
    ada.keyboard.type("1566")
    ada.get_by_label("Your name").fill("<i>Ada</i>")
    press(ada, "Hide it")
    link = ada.get_by_label("Send this link").input_value()
    audit(ada, "invite")
    bo = visit(link, viewport=PHONE)
    bo.get_by_label("Your name").fill("Bo")
    audit(bo, "join")
    press(bo, "Join")
    see(bo, "<i>Ada</i>")
    enter(bo, "1234", "Round 1")
    expect(ada.get_by_role("img", name="Row 1. Red, Blue, Purple, Yellow")).to_be_visible()
    audit(ada, "watching")

    server.kill()
    see(ada, "Reconnecting")
    server.start()
    bo.reload()
    see(bo, "Round 1")
    enter(bo, "1566", "You broke the code in 2 guesses")
    press(bo, "Swap: hide a code")
    enter(bo, "2222", "is guessing")
    see(ada, "Round 2: break the code")
    expect(ada.locator(".score strong")).to_have_text(["2", "0"])


def test_a_puzzle_link(visit):
    page = visit()
    start(page, "A puzzle link")
    see(page, "Choose the code")
    enter(page, "1566", "Your puzzle is ready")
    friend = visit(page.get_by_label("Puzzle link", exact=True).input_value())
    enter(friend, "1566", "You won in 1 guess!")


def serving(options):
    return pytest.mark.parametrize("server", [options], indirect=True)


def see_row(page, name):
    expect(page.get_by_role("img", name=name)).to_be_visible()


def choose(page, label, value, button):
    page.get_by_role("combobox", name=label).select_option(value=value)
    press(page, button)


@serving("--feedback black")
def test_blacks_only(visit):
    page = visit(secret="1566", viewport=PHONE)
    enter(page, "1265", "Row 2 of 15")
    see_row(page, "Row 1. Red, Blue, Pink, Green: 2b")
    press(page, "How to play")
    see(page, "Nothing else is told")
    expect(page.locator("#example")).to_be_hidden()
    press(page, "Got it")
    press(page, "New game")
    page.locator("[name=game]").select_option("classic")
    press(page, "Start")
    see(page, "Row 1 of 15")
    press(page, "How to play")
    expect(page.locator("#example")).to_be_visible()


@serving("--answers words.txt --feedback count")
def test_jotto(visit):
    page = visit(secret="slate", viewport=PHONE)
    enter(page, "least", "Row 2 of 15")
    see_row(page, "Row 1. least: 5")
    enter(page, "slate", "Regret is")
    expect(page.locator("[data-mark]")).to_have_count(0)
    audit(page, "jotto")
    expect(page.locator("[value=hard]")).to_be_disabled()
    start(page, "The computer breaks mine")
    choose(page, "Feedback", "win", "Give feedback")
    see(page, "Solved in 1 guess")


@serving("--answers sums.txt --alphabet 0123456789+-*/=")
def test_an_alphabet(visit):
    page = visit(secret="48-32=16", viewport=PHONE)
    enter(page, "12+35=47", "Row 2 of 15")
    expect(page.get_by_role("button", name="=, in the right place")).to_be_visible()
    start(page, "The computer breaks mine")
    see(page, "I guess")
    audit(page, "alphabet")
    for tile in page.locator(".marks button").all():
        tile.dblclick()
    press(page, "Give feedback")
    see(page, "Solved in 1 guess")


@serving("--table table.csv")
def test_a_table_in_every_view(visit):
    page = visit(secret="0", viewport=PHONE)
    choose(page, "Code", MARKUP, "Score row")
    expect(page.locator(".row").first).to_have_text(f"1{MARKUP}{FAR}")
    choose(page, "Code", LONG, "Score row")
    see(page, "Row 3 of 15")
    press(page, "Hint")
    expect(page.get_by_role("combobox", name="Code")).to_have_value("0")
    page.keyboard.press("Enter")
    see(page, "Regret is")
    audit(page, "table")

    press(page, "New game")
    page.locator("[name=mode]").select_option("strict")
    press(page, "Start")
    see(page, "only in normal mode")
    page.locator("[name=mode]").select_option("normal")
    page.get_by_label("The computer breaks mine").check()
    press(page, "Start")
    see(page, "I guess")
    page.get_by_role("combobox", name="Code").select_option(value="0")
    choose(page, "Feedback", "0", "Give feedback")
    see(page, "Check row 1")
    audit(page, "table-repair")
    press(page, "Row 1 was so near (other feedback)")
    see(page, f"I guess {LONG}")

    start(page, "A puzzle link")
    see(page, "Choose the code")
    choose(page, "Code", "spare", "Hide it")
    see(page, "not an answer")
    choose(page, "Code", LONG, "Hide it")
    see(page, "Your puzzle is ready")
    start(page, "Two players")
    choose(page, "Code", MARKUP, "Hide it")
    friend = visit(page.get_by_label("Send this link").input_value())
    press(friend, "Join")
    friend.get_by_role("combobox", name="Code").press("ArrowDown")
    expect(friend.get_by_role("combobox", name="Code")).to_be_focused()
    press(friend, "Score row")
    see(page, "broke the code in 1 guess")
