"""The daily puzzles, a player's record, and what a shared result admits."""

from datetime import datetime

import pytest
from playwright.sync_api import expect
from steps import PHONE, audit, button, copied_result, enter, go_home, press, see

pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # It has a clock.


def on_day(page, day):
    page.clock.set_fixed_time(datetime(2027, 1, day, 23, 30))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return page


def secret_after_giving_up(page):
    press(page, "Give up", "Give up")
    return page.locator(".result .drawn").text_content().lower()


@pytest.mark.parametrize("server", ["site", "usual"], indirect=True)
def test_every_player_on_every_host_has_the_same_daily_word(visit):
    page = on_day(visit(), 1)
    press(page, "Daily: Five-letter words")
    see(page, "The daily puzzle of 2027-01-01")
    assert secret_after_giving_up(page) == "diner"
    press(page, "Play again")
    see(page, "Row 1 of 6")
    expect(page.get_by_text("The daily puzzle")).to_have_count(0)
    go_home(page)
    press(page, "Lost: Five-letter words")
    see(page, "You gave up")


def test_a_streak_and_a_record_for_each_game(visit):
    page = visit(viewport=PHONE, secret="1566")
    enter(page, "1566", "You won")
    for day, guesses in ((1, ["diner"]), (2, ["crane", "clock"])):
        go_home(page)
        press(on_day(page, day), "Daily: Five-letter words")
        see(page, "Row 1 of 6")
        enter(page, "\n".join(guesses), "Show the numbers")
    heading, regret, *_ = copied_result(page).splitlines()
    assert (heading, regret[:7]) == ("pegwise 2027-01-02: Five-letter words 2/6", "Regret ")
    page.keyboard.press("Escape")
    figures = ["2finished", "2won", "1.5guesses a win", "2daily streak"]
    expect(page.locator(".score p")).to_have_text(figures)
    expect(page.locator(".distribution li")).to_have_text(["11", "21"])
    go_home(page)
    expect(button(page, "Won in 2: Five-letter words")).to_be_visible()
    audit(page, "home-with-streak")
    press(page, "Remove Daily: Five-letter words")
    see(page, "breaks any streak")
    page.keyboard.press("Escape")
    see(on_day(page, 3), "2 days in a row")
    expect(on_day(page, 4).locator(".game", has_text="in a row")).to_have_count(0)


def test_hints_show_in_the_review_and_in_the_shared_result(visit):
    page = visit(secret="1123")
    press(page, "Hint")
    see(page, "The best guess")
    page.reload()
    see(page, "Row 1")
    enter(page, "", "You won in 1 guess, with 1 hint")
    see(page, "every guess had a hint")
    expect(page.locator(".mark")).to_have_text(["Hinted"])
    assert "Hints on row 1" in copied_result(page)


def test_every_game_starts_with_one_tap(visit):
    page = visit(viewport=PHONE)
    tiles = page.locator(".game h3").all_text_contents()
    assert len(tiles) == 12
    for title in tiles:
        press(page, f"Daily: {title}")
        see(page, "Row 2 of" if "dodging" in title else "Row 1 of")
        go_home(page)
