"""What matters stays in sight on every screen, and axe-core finds no fault."""

import pytest
from playwright.sync_api import expect
from steps import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    audit,
    button,
    enter,
    go_home,
    press,
    see,
    start,
    text,
)


@pytest.fixture(
    params=[
        ("chromium", SMALL_PHONE, "light"),
        ("chromium", PHONE, "dark"),
        ("chromium", SIDEWAYS, "dark"),
        ("chromium", DESKTOP, "light"),
        ("firefox", SMALL_PHONE, "null"),  # Playwright cannot set its color scheme.
        ("firefox", SIDEWAYS, "null"),
    ],
    ids=lambda setting: f"{setting[0]}-{setting[1]['width']}",
)
def setting(request):
    return request.param


@pytest.fixture
def browser(browsers, setting):
    return browsers(setting[0])


@pytest.fixture
def default_host(default_host, setting):
    """Both hosts have the same styles, and the server's page has more to show."""
    return default_host if setting[1] == SMALL_PHONE else "usual"


@pytest.fixture
def screen(setting):
    return {"viewport": setting[1], "scheme": setting[2]}


def check(page, state, *parts):
    for part in parts:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)
    audit(page, f"{page.viewport_size['width']}-{state}")


def test_pegs(visit, screen):
    page = visit(secret="3632", **screen)
    page.keyboard.type("1122\n1144\n5526\n" * 4)
    see(page, "Row 13 of 15")
    press(page, "Hint")
    see(page, "The best guess")
    check(page, "pegs", ".active", ".palette", ".chip")
    press(page, "Give up", "Give up")
    see(page, "Show the numbers")
    check(page, "given-up", ".result .drawn")
    press(page, "How to play")
    check(page, "rules", "#help-title")
    press(page, "Got it")
    go_home(page)
    check(page, "home")
    start(page, "Helper", "codes fit")
    check(page, "peg-helper", ".active", ".palette", ".counter")


def test_words(visit, screen):
    page = visit(game="wordle", rows=6, secret="house", **screen)
    page.keyboard.type("crane\nshore\nmoist\nthose\nlouse\n")
    see(page, "Row 6 of 6")
    enter(page, "zzzzz", "not in the word list")
    press(page, "Hint")
    see(page, "The best guess")
    enter(page, "", "not in the word list")
    check(page, "words", ".active", ".keyboard", "#notice")
    page.locator(".chip").click()
    enter(page, "", "The word was")
    expect(text(page, "Show the numbers")).to_be_attached()
    check(page, "words-over", ".result .drawn")
    start(page, "Helper", "The first suggestion", "wordle")
    check(page, "word-helper", ".active", ".keyboard", ".chip")


def test_the_largest_board(visit, screen):
    page = visit(game="12x16", seed=1, **screen)
    enter(page, "112233445566", "Row 2 of 15")
    check(page, "12x16", ".active", ".palette")
    if screen["viewport"] == SMALL_PHONE:
        press(page, "Hint")
        see(page, "The best guess")
    press(page, "New game")
    check(page, "new-game")


def test_every_row_of_eight_boards_can_be_read(visit, screen):
    page = visit(game="octordle", seed=1, **screen)
    words = "fuzzy mummy vivid kayak igloo jumbo nymph abbey civic waltz gecko salsa"
    enter(page, words.replace(" ", "\n"), "Row 13 of 13")
    check(page, "eight-boards", ".active", ".keyboard")
    for grid in page.locator(".grid").all():
        rows = grid.get_by_role("img")
        expect(rows.last).to_be_in_viewport(ratio=0.9)
        rows.first.scroll_into_view_if_needed()
        expect(rows.first).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("setting", [("chromium", PHONE, "light")], ids=["chromium-390"])
def test_large_text_keeps_the_header_and_the_game_in_view(visit, screen):
    page = visit(game="quordle", seed=1, **screen)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 28}})
    enter(page, "fuzzy\nmummy", "Row 3")
    check(page, "large-text", "nav", ".grid:last-child [data-row='1']", ".keyboard")
    go_home(page)
    expect(page.locator("html")).to_have_css("font-size", "28px")
    expect(button(page, "New game")).to_be_in_viewport(ratio=1)
