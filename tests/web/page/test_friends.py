"""Duels and puzzles."""

from playwright.sync_api import expect
from steps import (
    PHONE,
    audit,
    enter,
    go_home,
    in_both_browsers,
    needs_server,
    press,
    see,
    see_notice,
    see_row,
    serving,
    start,
    text,
)


def host(visit, secret="1566"):
    page = visit()
    start(page, "Duel", "Hide a code")
    page.keyboard.type(secret)
    page.get_by_label("Your name").fill("<i>Ada</i>")
    press(page, "Hide")
    return page, page.get_by_label("Send this link").input_value()


@serving("")
@in_both_browsers
def test_two_players_and_a_restart(visit, server):
    ada, link = host(visit)
    see(ada, "This link works only on this computer")
    audit(ada, "invite")
    bo = visit(link, viewport=PHONE)
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Join")
    see(bo, "<i>Ada</i>")
    enter(bo, "1234", "row 2 of 15")
    see_row(ada, "Row 1. Red, Blue, Purple, Yellow")

    server.kill()
    see(ada, "Reconnecting")
    server.start()
    see_notice(ada, "")
    bo.reload()
    see(bo, "Round 1")
    enter(bo, "1566", "You found the code in 2 guesses")
    press(bo, "Hide the next one")
    enter(bo, "2222", "is guessing")
    see(ada, "Round 2, row 1")
    expect(ada.locator(".score strong")).to_have_text(["2", "0"])
    text(ada, "Round 1: Bo found the code in 2 guesses").click()
    see(ada, "2 points to you")
    audit(ada, "round-2")
    go_home(ada)
    expect(ada.locator(".continue")).to_contain_text("You 2, Bo 0. Your turn")
    ada.locator(".continue").click()
    see(ada, "Round 2, row 1")
    enter(ada, "2222", "You win the duel, 2 to 1")
    see(bo, "<i>Ada</i> wins the duel")
    press(ada, "Hide the next one", "Invite again", "Invite again")
    expect(ada.get_by_label("Send this link")).to_be_visible()
    see(bo, "Ask your friend for a new invitation")
    press(bo, "Home")
    see(bo, "Closed")
    expect(bo.locator(".continue")).to_have_count(0)


@needs_server
def test_an_invitation_is_no_dead_end(visit, server):
    ada, link = host(visit)
    see(visit(ada.url), "does not open a duel in this browser")
    see(visit(link, beside=ada), "This is your own invitation")
    bo = visit(link)
    tab = visit(link, beside=bo)

    def lose_the_reply(route):
        key = bo.evaluate("JSON.parse(localStorage.getItem('pegwise key'))")
        server.post(f"invitations/{link.rpartition('/')[2]}", key=key)
        route.abort()

    bo.route("**/invitations/*", lose_the_reply, times=1)
    press(bo, "Join")
    see(bo, "Nothing is lost")
    for page in (bo, tab):
        press(page, "Join")
        see(page, "Round 1, row 1")
    elsewhere = visit(link)
    press(elsewhere, "Join")
    see(elsewhere, "has been used")
    press(ada, "Invite again", "Invite again")
    see(bo, "Ask your friend for a new invitation")
    elsewhere.goto(ada.get_by_label("Send this link").input_value())
    expect(text(elsewhere, "has been used")).to_be_hidden()
    press(elsewhere, "Join")
    see(elsewhere, "Round 1, row 1")
    text(ada, "Go on in another browser").click()
    private = ada.get_by_label("Your private link").input_value()
    other = visit(private)
    see(other, "You hid")
    assert private not in (ada.url, other.url)


@needs_server
def test_a_duel_explains_its_mode_and_a_refused_secret(visit):
    page = visit()
    press(page, "New game")
    page.get_by_label("Duel").check()
    page.locator("[name=game]").select_option("wordle")
    page.locator("[name=mode]").select_option("hard")
    press(page, "Start")
    see(page, "Hide a word")
    enter(page, "salet", "SALET may be guessed, but is not among the words that can be hidden")
    page.keyboard.press("Home")
    enter(page, "emoji", "You hid")
    see(page, "Hard mode: green letters must stay in place")


def test_a_puzzle_link(visit):
    page = visit()
    start(page, "Puzzle", "Hide a code")
    enter(page, "1566", "Your puzzle is ready")
    link = page.get_by_label("Puzzle link", exact=True).input_value()
    assert "1566" not in link
    see(friend := visit(link), "A friend hid this code")
    enter(friend, "1566", "You won in 1 guess!")
    go_home(page)
    page.get_by_role("link", name="Your puzzle").click()
    expect(page.get_by_label("Puzzle link", exact=True)).to_have_value(link)
