"""What players do and see. With PEGWISE_SCREENSHOTS naming a folder, audited states are saved."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP = (
    {"width": width, "height": height}
    for width, height in ((320, 553), (390, 720), (667, 331), (1280, 800))
)

VIEW = "main > :not(.opening)"

MARKUP, LONG, FAR = "<b>two  spaces</b>", "W" * 60, "<i>far</i>" + "m" * 50
ITEMS = 'Name,Gender,Lane,Year\nAhri,F,Mid,2011\nGaren,M,Top,2010\nYasuo,M,"Mid, Top",2013\n'
FILES = {
    "words.txt": "least\nslate\nhouse\nmouse\n",
    "sums.txt": "12+35=47\n48-32=16\n10+20=30\n",
    "table.csv": f"guess,{MARKUP},{LONG},0\n{MARKUP},,so  near,{FAR}\n{LONG},so  near,,so  near\n"
    f"0,{FAR},so  near,\nspare,0,0,0\n",
}


def serving(options):
    return pytest.mark.parametrize("server", [options], indirect=True)


in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
needs_server = serving("usual")
"""For a test of duels, or of requests that are slow or fail."""


def text(page, words):
    return page.locator("body").get_by_text(words).filter(visible=True).first


def see(page, words):
    expect(text(page, words)).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def press(page, *names):
    for name in names:
        button(page, name).click()


def enter(page, code, then):
    page.keyboard.type(code)
    page.keyboard.press("Enter")
    see(page, then)


def see_row(page, name):
    expect(page.locator(".board").get_by_role("img", name=name)).to_be_attached()


def see_draft(page, symbols):
    """A dot stands for an empty place."""
    expect(page.locator(".active .cell")).to_have_text([s.strip(".") for s in symbols])


def see_notice(page, words):
    expect(page.locator("#notice")).to_have_text(words)


def start(page, way, then, game=None):
    earlier = page.wait_for_selector(VIEW)
    press(page, "New game")
    page.get_by_label(way).check()
    if game:
        page.locator("[name=game]").select_option(game)
    press(page, "Start")
    earlier.wait_for_element_state("hidden")  # The awaited words may be on that view too.
    see(page, then)


def go_home(page):
    page.get_by_role("link", name="pegwise").click()
    see(page, "Another game")


def copied_result(page):
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    press(page, "Copy result")
    return page.get_by_label("Text to copy").input_value()


def restore(page, stored):
    page.evaluate(
        """(stored) => {
            localStorage.clear();
            for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, value);
        }""",
        stored,
    )
    page.reload()


@contextmanager
def held(page, path):
    """Keeps requests from the server until the block ends."""
    routes, is_holding = [], True
    page.route(f"**/{path}", lambda route: routes.append(route) if is_holding else route.fallback())
    yield
    is_holding = False
    for route in routes:
        route.fallback()


def fail_once(page, path):
    page.route(f"**/{path}", lambda route: route.abort(), times=1)


def audit(page, state):
    # In Firefox, Playwright's screenshot adds a style that the page's security policy forbids.
    is_chromium = page.context.browser.browser_type.name == "chromium"
    if is_chromium and (folder := os.environ.get("PEGWISE_SCREENSHOTS")):
        page.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        page.screenshot(path=Path(folder, f"{state}.png"))
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    axe = Axe("null") if page.evaluate("'axe' in window") else Axe()  # Its script is slow to load.
    results = axe.run(page)
    assert not results.violations_count, results.generate_report()
    too_wide = """[document.documentElement, ...document.querySelectorAll(".board, dialog")]
        .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
    assert not page.evaluate(too_wide)
