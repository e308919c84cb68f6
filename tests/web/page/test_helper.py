"""Help with a game that is played elsewhere."""

import json

from playwright.sync_api import expect
from steps import (
    PHONE,
    audit,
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
    see_row,
    start,
)


def give(page, guess, black, white, action="Add row"):
    page.keyboard.type(guess)
    for name, count in (("Black pegs", black), ("White pegs", white)):
        page.get_by_role("group", name=name).get_by_role("button", name=str(count)).click()
    button(page, action).dblclick()


def test_every_row_that_may_be_wrong_is_marked(visit):
    page = visit()
    start(page, "Helper", "1,296 codes fit")
    enter(page, "", "First give this guess its feedback")
    give(page, "", 0, 2)  # The secret is 3632.
    see_row(page, "Row 1. Red, Red, Blue, Purple: 0 black, 2 white")
    give(page, "3333", 0, 0)
    give(page, "1111", 0, 0)
    see(page, "it is in row 1, 2 or 3, likeliest first")
    expect(page.locator(".suspect")).to_have_count(3)
    expect(button(page, "Row 1 got 0 black, 1 white")).to_be_visible()
    press(page, "Find a slip")
    enter(page, "3632", "Row 2 should have been")
    expect(page.locator(".suspect")).to_have_count(1)
    press(page, "Correct it")
    see_row(page, "Row 2. Purple, Purple, Purple, Purple: 2 black, 0 white")
    see(page, "codes fit")


def test_words_are_typed_colored_and_changed_in_place(visit):
    page = visit()
    start(page, "Helper", "The first suggestion", "wordle")
    expect(page.locator(".status .chip")).to_have_count(5)
    enter(page, "", "Type your guess, or choose a suggestion")
    page.keyboard.type("mulcj")
    page.keyboard.press("Backspace")
    enter(page, "h", "Row 2")
    enter(page, "tears", "Row 3")
    page.keyboard.type("windy")
    for place in (1, 2):
        page.locator(".active .cell").nth(place).dblclick()
    enter(page, "  ", "Row 4")
    expect(page.locator(".likeliest li", has_text="pinky")).to_contain_text("%")
    press(page, "Undo row")
    see_draft(page, "windy")
    enter(page, "", "Row 4")
    see_row(page, "Row 3. WINDY: W not in the word, I in the right place")
    page.get_by_role("img", name="Row 1. MULCH").click()
    expect(page.locator(".changing")).to_be_visible()
    page.locator(".active .cell").first.click()
    enter(page, "", "No word fits")
    see_row(page, "Row 1. MULCH: M in the wrong place")
    see_row(page, "Row 2. TEARS")


@needs_server
def test_a_tap_counts_if_advice_comes_while_it_is_pressed(visit):
    page = visit()
    start(page, "Helper", "The first suggestion", "wordle")
    with held(page, "advice"):
        enter(page, "mulch", "Row 2")
        page.keyboard.type("tears")
        page.locator(".active .cell").first.hover()
        page.mouse.down()
    expect(page.locator(".status .chip")).to_have_count(5)
    page.mouse.up()
    enter(page, "", "Row 3")
    see_row(page, "Row 2. TEARS: T in the wrong place")


@needs_server
def test_boards_outlast_new_games_tabs_and_failures(visit):
    page = visit()
    start(page, "Helper", "1,296 codes fit")
    tab = visit(page.url, beside=page)
    fail_once(tab, "advice")
    give(tab, "1122", 0, 0)
    press(tab, "Try again")
    see(tab, "256 codes fit")
    see(page, "256 codes fit")
    give(page, "3344", 0, 0)
    see(tab, "16 codes fit")
    start(page, "Helper", "1,296 codes fit")
    go_home(page)
    page.get_by_role("link", name="2 rows so far").click()
    see(page, "16 codes fit")


def test_changing_rows_on_a_phone(visit):
    page = visit(viewport=PHONE)
    start(page, "Helper", "The first suggestion", "wordle")
    enter(page, "mulch", "Row 2")
    enter(page, "tears", "Row 3")
    expect(page.locator(".status .chip")).to_have_count(5)
    top = page.locator(".board").bounding_box()["y"]
    for row in ("Row 2. TEARS", "Row 1. MULCH"):
        page.get_by_role("img", name=row).click()
        expect(page.locator(".changing")).to_contain_text(row[-5:], ignore_case=True)
        assert page.locator(".board").bounding_box()["y"] == top
    page.locator(".active .cell").first.click()
    audit(page, "changing")
    page.reload()  # The correction is not saved yet.
    expect(page.locator(".changing")).to_be_visible()
    page.get_by_role("img", name="Row 2. TEARS").click()
    see_row(page, "Row 1. MULCH: M in the wrong place")
    press(page, "Save", "Undo row", "Undo row")
    see_draft(page, "mulch")
    enter(page, "", "Row 2")
    expect(page.locator(".active.ghost")).to_be_visible()


def test_a_row_that_was_played_is_a_fact_whatever_the_mode(visit):
    page = visit()
    press(page, "New game")
    page.get_by_label("Helper").check()
    page.locator("[name=mode]").select_option("strict")
    press(page, "Start")
    see(page, "Classic, strict mode")
    for row in (("1123", 0, 1), ("2445", 1, 1), ("2566", 3, 0), ("2556", 3, 0)):
        give(page, *row)
    press(page, "Find a slip")
    enter(page, "2536", "should have been")
    page.get_by_role("button", name="Correct").last.click()
    see(page, "The first suggestion")


def see_boards(page, *rows):
    for grid, count in zip(page.locator(".grid").all(), rows, strict=True):
        expect(grid.get_by_role("img")).to_have_count(count)


def tap_tiles(page, count):
    for place in range(5):
        page.locator(".active .cell").nth(place).click(click_count=count)


def test_several_boards_get_their_feedback_in_turn(visit):
    page = visit(viewport=PHONE)
    press(page, "New game")
    page.get_by_label("Helper").check()
    page.locator("[name=game]").select_option("dordle")
    press(page, "Start")
    see(page, "Row 1, board 1")
    page.keyboard.type("mulch")
    button(page, "Enter").dblclick()
    see_boards(page, 1, 0)
    page.keyboard.type("x")
    see(page, "Each board gets the same guess")
    tap_tiles(page, 2)
    audit(page, "boards-helper")
    enter(page, "", "Won in 1")
    enter(page, "adieu", "Row 3, board 1")
    expect(page.locator(".likeliest li").first).to_contain_text("%")
    enter(page, "story", "No word fits board 1")
    more = page.locator(".side details").first
    more.locator("summary").click()
    expect(more.get_by_role("button").last).to_be_visible()
    press(page, "Add a row anyway")
    see(page, "Row 4, board 1")
    press(page, "Undo row", "Undo row", "Undo row")
    see(page, "Row 1, board 2")
    see_boards(page, 1, 0)


@needs_server
def test_a_correction_wins_or_reopens_a_board(visit):
    """The entry is as 0.3.0 stored it, in the middle of row 3. The secrets are 3632 and 1122."""
    first = [("1122", "1b0w"), ("3344", "1b1w"), ("3526", "1b2w")]
    grids = [first, [("1122", "3b0w"), ("3344", "0b0w")]]
    moves = [("1122", "1b0w/3b0w"), ("3344", "1b1w/0b0w")]
    moves, *grids = ([{"guess": g, "feedback": f} for g, f in rows] for rows in (moves, *grids))
    entry = {"id": "a", "kind": "helper", "rules": {"boards": 2}, "moves": moves, "grids": grids}
    page = visit(viewport=PHONE)
    restore(page, {"version": "2", "entry a": json.dumps(entry)})
    page.get_by_role("link", name="2 rows so far").first.click()
    see(page, "Row 3, board 2")
    see_draft(page, "3526")
    see(page, "Some of them")
    press(page, "Find a slip on board 2")
    enter(page, "1122", "Row 1 should have been")
    press(page, "Correct it")
    see(page, "Row 4, board 1")
    see_boards(page, 3, 1)

    page.get_by_role("group", name="Board 2").get_by_role("img").click()
    page.get_by_role("group", name="Black pegs").get_by_role("button", name="3").click()
    audit(page, "boards-changing")
    press(page, "Save")
    see(page, "Row 3, board 2")
    give(page, "", 0, 1, "Add to board 2")
    see_boards(page, 3, 3)
    press(page, "Undo row")
    see_boards(page, 3, 2)
    press(page, "Change row 2 on board 1", "Remove")
    see_boards(page, 2, 1)
    see_draft(page, "3526")


def test_a_pasted_game_is_reviewed(visit):
    page = visit(viewport=PHONE)
    page.get_by_role("button", name="How did I do?").click()
    press(page, "Cancel")
    see(page, "Welcome")
    page.get_by_role("button", name="How did I do?").click()
    grid = "\n".join(["Wordle 1,234 3/6", "", "⬛⬛⬛⬛🟩", "⬛🟩🟩🟩🟩", "🟩🟩🟩🟩🟩"])
    page.get_by_label("Your game").fill(f"crane mouse\n{grid}")
    press(page, "Read it")
    see(page, "The grid has 3 rows")
    page.get_by_label("Your game").fill(f"crane mouse house\n{grid}")
    press(page, "Read it")
    see_row(page, "Row 3. HOUSE")
    see(page, "You found the word in 3 guesses")
    see(page, "pegwise would have taken")
    audit(page, "pasted")


def test_rating_listing_and_leaving_out(visit):
    page = visit(viewport=PHONE)
    start(page, "Helper", "1,296 codes fit")
    page.keyboard.type("1111")
    press(page, "Rate")
    see(page, "It costs 0.53 guesses more than the best")
    give(page, "", 3, 0)
    page.get_by_text("All 20").click()
    see(page, "5111, 6111")
    page.get_by_text("Leave out past answers").click()
    page.get_by_label("Past answers").press_sequentially("6111 5111")
    page.get_by_text("This browser keeps the list").click()
    see(page, "18 codes fit")
    press(page, "How did I do?")
    see(page, "18 codes were still possible")
    audit(page, "helper-review")
