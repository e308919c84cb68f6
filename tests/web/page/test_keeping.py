"""Nothing is lost to reloads, other tabs, double clicks, slow or failed requests, or upgrades."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect
from server import Server
from steps import (
    button,
    enter,
    fail_once,
    go_home,
    held,
    needs_server,
    press,
    restore,
    see,
    see_draft,
    see_notice,
    see_row,
    serving,
    start,
    text,
)

RELEASE = Path(__file__).parents[2] / "release"


def listed(page):
    return page.locator(".shelf a")


@needs_server
def test_the_home_page_leads_back(visit, server):
    page = visit()
    see(page, "Welcome")
    press(page, "Read the rules")
    see(page, "a black peg for each")
    press(page, "Got it", "Play Classic")
    see(page, "Row 1 of 15")
    page.keyboard.type("12")
    page.evaluate("history.back()")
    see(page, "Another game")
    page.goto(server.url)
    expect(text(page, "Welcome")).to_be_hidden()
    fail_once(page, "games/*")
    page.locator(".continue").click()
    press(page, "Try again")
    see_draft(page, "12..")
    enter(visit(beside=page, secret="1566"), "1566", "You won")
    go_home(page)
    expect(listed(page)).to_contain_text(["Won in 1 guess", "0 guesses so far, of 15"])


def test_the_rules_are_remembered(visit):
    page = visit(game="5x8", rows=6, secret="12345")
    enter(page, "12345", "You won")
    page.reload()
    press(page, "Play again")
    see(page, "Row 1 of 6")
    see_draft(page, ".....")
    start(page, "I break", "5-letter words", "wordle")
    see(page, "Row 1 of 6")
    start(page, "I break", "Row 1 of 15", "super")
    page.reload()
    press(page, "New game")
    expect(page.locator("[name=game]")).to_have_value("super")


@needs_server
def test_typing_goes_on_while_a_guess_is_on_its_way(visit):
    page = visit(game="wordle", secret="house")
    with held(page, "guesses"):
        page.keyboard.type("crane\nshore\nmo")
        see_notice(page, "Waiting for the server\u2026")
        see_row(page, "Row 2. SHORE: on its way")
    see(page, "Row 3 of 6")
    see_notice(page, "")
    page.reload()
    see_draft(page, "mo...")
    fail_once(page, "guesses")
    enter(page, "use", "Nothing is lost")
    see_draft(page, "mouse")
    enter(page, "", "Row 4 of 6")
    see_notice(page, "")


@needs_server
def test_a_second_tab_and_another_device(visit, server):
    page = visit(secret="1566")
    tab = visit(page.url, beside=page)
    enter(tab, "1122", "Row 2")
    tab.keyboard.type("33")
    see(page, "Row 2")
    see_draft(page, "33..")
    server.post(f"games/{page.url.rpartition('/')[2]}/guesses", guess="4444")
    enter(page, "55", "moved on in another window")
    see(page, "Row 3")
    see_draft(page, "3355")


@needs_server
def test_leaving_or_asking_for_a_hint_while_a_guess_is_on_its_way(visit):
    page = visit(secret="1566")
    with held(page, "guesses"):
        page.keyboard.type("1122\n")
        go_home(page)
        page.evaluate("history.back()")
        see(page, "Row 1 of 15")
    see(page, "Row 2 of 15")
    with held(page, "guesses"):
        page.keyboard.type("3344\n")
        press(page, "Hint")
    see(page, "The best guess")
    see(page, "Row 3 of 15")


@needs_server
def test_double_clicks(visit):
    page = visit()
    press(page, "New game")
    with held(page, "games"):
        button(page, "Start").dblclick()
    see(page, "Row 1 of 15")
    button(page, "Give up").dblclick()
    see(page, "This ends the game")
    press(page, "Give up")
    see(page, "You gave up")
    go_home(page)
    expect(listed(page)).to_have_count(1)


def test_untouched_games_make_way_and_any_can_be_removed(visit):
    page = visit(secret="1566")
    enter(page, "1122", "Row 2")
    for _ in range(2):
        start(page, "I break", "Row 1 of 15", "super")
    go_home(page)
    expect(listed(page)).to_have_count(2)
    press(page, "Remove Game: Classic", "Remove")
    expect(listed(page)).to_have_count(1)


def test_the_list_of_older_games_stays_open(visit):
    boards = ({"id": f"b{n}", "kind": "helper", "rules": {}, "moves": []} for n in range(11))
    restore(page := visit(), {f"entry {board['id']}": json.dumps(board) for board in boards})
    text(page, "3 more").click()
    page.get_by_role("button", name="Remove").last.click()
    press(page, "Remove")
    expect(page.locator(".older[open] a")).to_have_count(2)


def test_the_keys_of_other_programs_are_left_alone(visit):
    theirs = {"version": '"7.1"', "name": '"Bo"', "entry 1": '{"kind": "post"}', "last": "no json"}
    restore(page := visit(), theirs)
    press(page, "Play Classic")
    see(page, "Row 1")
    enter(page, "1122", "Row 2")
    stored = page.evaluate("({...localStorage})")
    assert {key: stored[key] for key in stored if not key.startswith("pegwise ")} == theirs
    assert "pegwise name" not in stored


@serving("site")
def test_what_the_third_release_stored_on_the_site(visit):
    restore(page := visit(), json.loads((RELEASE / "formats-3/browser.json").read_text()))
    see_the_stored_games(page)
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('record'))")


@serving("site")
def test_what_the_fourth_release_stored_on_the_site(visit):
    restore(page := visit(), json.loads((RELEASE / "formats-4/browser.json").read_text()))
    see_the_stored_games(page)


def see_the_stored_games(page):
    """Each release played the same three games."""
    for title, words in {
        "Classic": "Row 2 of 15",
        "6-symbol": "You won in 2",
        "Super": "fit",
    }.items():
        listed(page).filter(has_text=title).click()
        see(page, words)
        go_home(page)


def test_with_storage_full_the_helper_says_so(visit):
    start(page := visit(), "Helper", "The first suggestion", "wordle")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    enter(page, "mulch", "Row 2")
    see(page, "This browser cannot store that")


@needs_server
def test_a_lost_reply_is_not_blamed_on_another_window(visit, server):
    page = visit(secret="1566")

    def lose_the_reply(route):
        server.post(f"games/{page.url.rpartition('/')[2]}/guesses", guess="1122")
        route.abort()

    page.route("**/guesses", lose_the_reply, times=1)
    enter(page, "1122", "The server did not answer")
    press(page, "Hint")
    see_notice(page, "")
    page.keyboard.press("Home")
    enter(page, "3344", "Your last guess did arrive")


@needs_server
def test_what_the_second_release_stored(visit, tmp_path):
    folder = RELEASE / "formats-2"
    with Server(shutil.copy(folder / "browser.sqlite3", tmp_path)) as server:
        restore(page := visit(server.url), json.loads((folder / "browser.json").read_text()))
        for index, words in enumerate(["You hid", "256 codes fit", "Row 2 of 15"]):
            page.goto(server.url)
            listed(page).nth(index).click()
            see(page, words)
        see_draft(page, "34..")


@needs_server
def test_what_the_first_release_stored(visit, server):
    game = server.post("games", game="5x8")["id"]
    puzzle = server.post("puzzles", secret="1566")["id"]
    attempt = server.post(f"puzzles/{puzzle}/games")["id"]
    server.post(f"games/{attempt}/guesses", guess="1566")
    duel = server.post("duels", secret="1234")
    stored = {
        "last": game,
        f"puzzle {puzzle}": attempt,
        f"invite {duel['invite']}": duel["token"],
        "solver": {"rules": {"game": "classic"}, "moves": [{"guess": "1122", "feedback": "0b0w"}]},
        "hiding": {"rules": {"game": "super"}, "rows": 9},
        "name": "Ada",
        "count": True,
        "eager": True,
    }
    restore(page := visit(), {key: json.dumps(value) for key, value in stored.items()})
    expect(listed(page)).to_have_count(4)
    expect(page.locator(".continue")).to_contain_text("Game: Super")
    for route, words in {
        f"game/{game}": "32,768 codes left",
        f"puzzle/{puzzle}": "You won in 1 guess",
        "solver": "256 codes fit",
        f"invite/{duel['invite']}": "You hid",
        f"share/{puzzle}": "Your puzzle is ready",
        f"duel/{duel['token']}": "You hid",
        "hide/duel": "Super",
    }.items():
        page.goto(f"{server.url}/#/{route}")
        see(page, words)
    expect(page.get_by_label("Your name")).to_have_value("Ada")


@needs_server
def test_without_storage_the_address_keeps_a_duel(visit):
    page = visit()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('forbidden'); };")
    page.reload()
    start(page, "Duel", "Hide a code")
    enter(page, "1566", "You hid")
    page.reload()
    see(page, "You hid")
