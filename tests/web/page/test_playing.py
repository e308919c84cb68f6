"""One player, on each kind of board."""

import pytest
from playwright.sync_api import expect
from steps import (
    FAR,
    ITEMS,
    LONG,
    MARKUP,
    PHONE,
    audit,
    button,
    copied_result,
    enter,
    held,
    needs_server,
    press,
    see,
    see_draft,
    see_notice,
    see_row,
    serving,
    start,
    text,
)


def hole(page, place):
    return page.locator(".active .cell").nth(place - 1)


def test_a_win_with_the_mouse(visit):
    page = visit(secret="1566")
    button(page, "Blue 2").dblclick()
    press(page, "Red 1")
    see_draft(page, "221.")
    hole(page, 3).click()
    press(page, "Blue 2", "Purple 3")
    see_draft(page, "2223")
    page.locator(".row:nth-child(9) [data-column='0']").click()
    hole(page, 1).click()
    see_draft(page, ".223")
    press(page, "Yellow 4", "Erase", "Blue 2", "Score")
    see_row(page, "Row 1. Yellow, Blue, Blue, Blue: 0 black, 0 white")
    press(page, "Red 1", "Green 5", "Pink 6", "Pink 6", "Score")
    see(page, "You won in 2 guesses!")
    first, second = (page.locator(".board .row").nth(n) for n in (0, 1))
    assert first.bounding_box()["y"] > second.bounding_box()["y"]
    assert (first.locator(".cross").count(), second.locator(".key.g").count()) == (1, 4)
    see(page, "Show the numbers")
    assert copied_result(page).splitlines() == [
        "pegwise: Classic 2/15",
        "Regret 0.13: guesses lost against the best play",
        "\u2796" * 4,
        "\u26ab" * 4,
    ]


def test_the_keyboard(visit):
    page = visit(secret="3632")
    for key in ("2", "3", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    see_draft(page, "23..")
    see_notice(page, "Fill the whole row first.")
    expect(hole(page, 2)).to_have_class("cell next")
    page.keyboard.press("Delete")
    see_draft(page, "2...")
    see_notice(page, "")
    page.keyboard.type("12")
    for _ in range(2):
        button(page, "Pink 6").press("Enter")
    see_draft(page, "2126")
    for name in ("How to play", "New game", "Give up"):
        press(page, name)
        page.keyboard.press("Escape")
    enter(page, "", "Row 2 of 15")
    page.get_by_label("Show how many").check()
    see(page, "codes left")
    page.get_by_label("as soon as it is full").check()
    page.keyboard.type("3632")
    see(page, "You won in 2 guesses")
    see_notice(page, "")


def test_a_review(visit):
    page = visit(secret="3632", rows=4)
    for guess in ("1123", "1111", "3526"):
        enter(page, guess, "Row")
    enter(page, "1462", "Out of rows")
    expect(page.locator(".result").get_by_role("img")).to_have_accessible_name(
        "Purple, Pink, Purple, Blue"
    )
    see(page, "After 4 guesses, 3 codes were still possible: row 2 cost you most")
    blunder = page.locator(".lessons li").nth(1)
    for words in ("Blunder", "Better:", "On average it leaves"):
        expect(blunder).to_contain_text(words)
    see(page, "pegwise would have taken")
    expect(page.locator("table")).to_be_hidden()
    text(page, "Show the numbers").click()
    expect(page.locator("tbody tr")).to_have_count(4)


def test_a_review_blames_the_row_that_lost_the_chance_and_is_kept(visit):
    page = visit(secret="3456", rows=6)
    page.keyboard.type("1111\n2222\n3333\n4444\n5555\n6666\n")
    see(page, "row 4 cost you most")
    expect(page.locator(".mark").last).to_have_text("Blunder")
    see(page, "Each bar shows")
    page.route("**/api/**/review*", lambda route: route.abort())
    page.reload()
    see(page, "row 4 cost you most")


def test_a_long_shot_that_wins_is_lucky(visit):
    page = visit(secret="1111")
    enter(page, "1111", "no guess held you back")
    expect(page.locator(".mark")).to_have_text(["Lucky"])


def test_giving_up_is_asked_only_of_the_game_on_screen(visit):
    page = visit()
    press(page, "Play Classic", "Give up")
    page.evaluate("history.back()")
    see(page, "Another game")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_everyday_words_and_what_is_typed_behind_a_refused_one(visit):
    page = visit(game="wordle", secret="house")
    page.keyboard.type("zzzzz\nsh")
    see(page, "ZZZZZ is not in the word list")
    page.keyboard.press("Home")
    enter(page, "admin", "Row 2")
    see_draft(page, ".....")


def test_several_boards(visit):
    page = visit(game="wordle", boards=4, secret="house/mouse/crane/slate", viewport=PHONE)
    enter(page, "mouse", "Won in 1")
    enter(page, "crane", "Row 3 of 9")
    spoken = "c, board 1 not in the word, board 2 untried, board 3 not in the word, board 4 not in"
    expect(page.get_by_role("button", name=spoken)).to_be_visible()
    expect(page.get_by_role("group", name="Board 2").get_by_role("img")).to_have_count(1)
    press(page, "Hint")
    see(page, "The best guess")
    audit(page, "boards")
    page.keyboard.press("Home")
    enter(page, "house", "Row 4 of 9")
    enter(page, "slate", "You won in 4 guesses")
    see(page, "You found the words in 4 guesses")
    second = page.locator(".lessons li").nth(1)
    expect(second).to_contain_text("Found board 3.")
    expect(second.locator(".replies > *")).to_have_text(["1crane", "3crane", "4crane"])
    audit(page, "boards-won")


def test_games_by_their_names(visit):
    page = visit(viewport=PHONE)
    start(page, "I break", "Row 1 of 9", "quordle")
    start(page, "I break", "Row 1 of 4", "fallout")
    word = page.locator(".words-list button").first.text_content()
    press(page, word, "Score")
    see_row(page, f"Row 1. {word.upper()}: ")
    audit(page, "fallout")
    start(page, "I break", "Row 1 of 15", "absurdle")
    page.keyboard.type("aloes\nbrine\njetty\ncheck\n")
    see(page, "You won in 4 guesses")


def test_nerdle(visit):
    page = visit(game="nerdle", rows=6, secret="12+35=47", viewport=PHONE)
    enter(page, "48-32=16", "Row 2 of 6")
    expect(page.locator(".tile[data-mark=y]").first).to_have_css(
        "background-color", "rgb(130, 4, 88)"
    )
    enter(page, "12+34=47", "12+34=47 is not true: 12+34 is 46.")
    audit(page, "nerdle")
    press(page, "How to play")
    see(page, "Each guess must be a true equation")


def test_items_from_a_file(visit, tmp_path):
    head, *rows = ITEMS.splitlines()
    more = (f"{n},{row.split(',')[0].lower()}.png,{row}" for n, row in enumerate(rows, 1))
    (tmp_path / "items.csv").write_text("\n".join([f"id,Photo,{head}", *more]))
    (tmp_path / "empty.csv").touch()
    page = visit(viewport=PHONE)
    press(page, "New game")
    page.get_by_label("Helper").check()
    page.locator("[name=game]").select_option("items")
    page.locator("[name=items]").set_input_files(tmp_path / "empty.csv")
    see(page, "The file is empty")
    press(page, "Start")
    expect(page.locator("dialog [role=alert]")).to_have_text("The file is empty.")
    page.locator("[name=items]").set_input_files(tmp_path / "items.csv")
    expect(page.locator(".preview tr").nth(1)).to_have_text("1ahri.pngAhriFMid2011")
    expect(page.get_by_role("checkbox", name="Photo")).not_to_be_checked()
    page.get_by_role("checkbox", name="Gender").uncheck()
    page.get_by_label("Rule of Year").select_option("near")
    page.get_by_label("How close").fill("2")
    audit(page, "items-dialog")
    press(page, "Start")
    see(page, "3 items fit")
    page.keyboard.type("ahr\n")
    press(page, "Lane, Mid: different", "Year, 2011: higher", "Year, 2011: lower")
    expect(button(page, "Year, 2011: a little higher")).to_be_visible()
    audit(page, "items-helper")
    press(page, "Add row")
    see(page, "1 item fits")
    expect(page.locator(".matches .chip")).to_have_text(["Garen", "Yasuo"])

    page = visit(items=ITEMS, secret="Yasuo", viewport=PHONE)
    press(page, "Ahri", "Score")
    see_row(page, "Row 1. Ahri: Gender different, Lane partly, Year higher")
    expect(page.locator(".column[data-mark=h]")).to_have_text("Year2011 \u2191")
    audit(page, "items")
    page.keyboard.type("SUO\n\n")
    see(page, "Show the numbers")
    audit(page, "items-review")


@serving("--answers words.txt --feedback keys")
def test_keys_on_words(visit):
    page = visit(secret="slate", viewport=PHONE)
    enter(page, "least", "Row 2 of 15")
    see_row(page, "Row 1. LEAST: 1 green, 4 yellow, 0 red")
    audit(page, "word500")
    press(page, "How to play")
    see(page, "Green counts the letters")


def test_a_word_game(visit):
    page = visit(game="wordle", mode="hard", rows=6, secret="house")
    enter(page, "shore", "Row 2 of 6")
    expect(page.get_by_role("button", name="e, in the right place")).to_be_visible()
    grid, keys = (page.locator(part).bounding_box() for part in (".board", ".keyboard"))
    assert grid["x"] + grid["width"] / 2 == pytest.approx(page.viewport_size["width"] / 2, abs=10)
    assert keys["y"] > grid["y"] + grid["height"]
    enter(page, "crane", "Hard mode: it needs the letter S.")
    page.keyboard.press("Home")
    enter(page, "zzzzz", "ZZZZZ is not in the word list.")
    press(page, "How to play")
    for words in ("yellow ones must be used again", "a blunder"):
        see(page, words)
    expect(page.locator("#rules")).not_to_contain_text("peg")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize(("motion", "name"), [("no-preference", "flip"), ("reduce", "none")])
def test_motion_can_be_turned_off(visit, motion, name):
    page = visit(game="wordle", secret="house")
    page.emulate_media(reduced_motion=motion)
    enter(page, "shore", "Row 2")
    expect(page.locator(".fresh .tile").first).to_have_css("animation-name", name)


def test_bulls_and_cows(visit):
    page = visit(game="bulls-and-cows", mode="strict", secret="1234", viewport=PHONE)
    see(page, "Bulls and Cows, strict mode")
    enter(page, "1100", "No digit may be used twice in this game")
    page.keyboard.press("Home")
    enter(page, "1526", "1 bull, 1 cow")
    enter(page, "7890", "if this were the number, row 1 would have got \u201c0 bulls, 0 cows\u201d")
    audit(page, "bulls")


@needs_server
def test_a_late_hint_leaves_the_row_alone(visit):
    page = visit(secret="3632")
    with held(page, "hint"):
        press(page, "Hint")
        see(page, "Thinking")
        page.keyboard.type("65")
    see(page, "The best guess.")
    see_draft(page, "65..")
    press(page, "Use Red, Red, Blue, Purple")
    enter(page, "", "Row 2 of 15")
    expect(text(page, "The best guess.")).to_be_hidden()


@serving("--feedback black")
def test_blacks_only(visit):
    page = visit(secret="1566", viewport=PHONE)
    enter(page, "1265", "Row 2 of 15")
    see_row(page, "Row 1. Red, Blue, Pink, Green: 2 black")
    press(page, "How to play")
    see(page, "Nothing else is told")
    press(page, "Got it")
    start(page, "I break", "Row 1 of 15", "classic")
    press(page, "How to play")
    see(page, "a white one")


@serving("--answers words.txt --feedback count")
def test_jotto(visit):
    page = visit(secret="slate", viewport=PHONE)
    enter(page, "least", "Row 2 of 15")
    see_row(page, "Row 1. LEAST: 5 letters")
    enter(page, "slate", "Show the numbers")
    expect(page.locator("[data-mark]")).to_have_count(0)
    audit(page, "jotto")
    start(page, "Helper", "The first suggestion")
    expect(page.locator("[value=hard]")).to_have_attribute("disabled", "")
    page.locator("main").get_by_label("Feedback").select_option(label="Found")
    press(page, "Enter")
    see(page, "Solved in 1 guess")


@serving("--answers sums.txt --alphabet 0123456789+-*/=")
def test_an_alphabet(visit):
    page = visit(secret="48-32=16", viewport=PHONE)
    enter(page, "12+35=47", "Row 2 of 6")
    expect(page.get_by_role("button", name="=, in the right place")).to_be_visible()
    start(page, "Helper", "The first suggestion")
    for place in range(1, 9):
        hole(page, place).dblclick()
    audit(page, "alphabet")
    enter(page, "", "Solved in 1 guess")


def choose(page, code, then):
    page.get_by_label("Find a code").fill(code)
    page.keyboard.press("Enter")
    press(page, then)


@serving("--table table.csv")
def test_a_table_in_every_view(visit):
    page = visit(secret="0", viewport=PHONE)
    choose(page, MARKUP, "Score")
    expect(page.locator(".row").first).to_have_text(f"1{MARKUP}{FAR}")
    choose(page, LONG, "Score")
    see(page, "Row 3 of 15")
    press(page, "Hint")
    expect(page.locator(".active .name")).to_have_text("0")
    audit(page, "table")
    enter(page, "", "Show the numbers")
    audit(page, "table-review")

    press(page, "New game")
    page.locator("[name=mode]").select_option("strict")
    press(page, "Start")
    see(page, "only in normal mode")
    page.locator("[name=mode]").select_option("normal")
    page.get_by_label("Helper").check()
    press(page, "Start")
    see(page, "The first suggestion")
    page.locator(".matches").get_by_role("button", name="0", exact=True).click()
    page.get_by_role("combobox", name="Feedback").select_option(value="0")
    press(page, "Add row")
    see(page, "it is in row 1")
    audit(page, "table-repair")
    press(page, "Row 1 got so near")
    see(page, "1 code fits")

    start(page, "Puzzle", "Hide a code")
    choose(page, "spare", "Hide")
    see(page, "not among the codes that can be hidden")
    choose(page, LONG, "Hide")
    see(page, "Your puzzle is ready")
    start(page, "Duel", "Hide a code")
    choose(page, MARKUP, "Hide")
    friend = visit(page.get_by_label("Send this link").input_value())
    press(friend, "Join")
    friend.locator(".matches .chip").first.click()
    press(friend, "Score")
    see(page, "found the code in 1 guess")
