"""No answer that ends or deletes something opens under the finger, or with the focus."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from freecell.config.languages import NAMES
from tests import groups

from . import chromium
from .table import action, board, card, centre, play
from .waiting import idle

OVERLAPS = Path(__file__).with_name("questions.js").read_text()
UPRIGHT = [(320, 568), (360, 640), (375, 667), (360, 740), (390, 844), (600, 960), (820, 1180)]
SIZES = [*UPRIGHT, *(size[::-1] for size in UPRIGHT), (700, 520), (1280, 800), (1920, 1080)]
ALWAYS = ("ta", "ar")  # the widest, and one that runs from right to left
EVERY = [c if c in ALWAYS else pytest.param(c, marks=pytest.mark.matrix) for c in NAMES]
SIDES = """all => all.map(each => each.getBoundingClientRect()).map(box => [box.left, box.right])"""


def at_each_size(page, measure, sizes=SIZES):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        idle(page)
        found[width, height] = measure()
    return found


@pytest.mark.parametrize("language", EVERY)
def test_no_answer_opens_where_the_table_was_tapped(new_page, language):
    page = new_page(locale=language)
    page.goto("/deal/1/")
    found = at_each_size(page, lambda: page.evaluate(OVERLAPS))
    assert all(each["pairs"] for each in found.values())
    assert {size: each["overlaps"] for size, each in found.items() if each["overlaps"]} == {}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("language", ["en", "ar"])
def test_no_answer_shares_a_side_of_the_page_with_its_link(new_page, live_server, language):
    """The page with the link scrolls, so the link may be at any height."""
    group, owner, _ = groups.family("Ann", "Bob")
    page = new_page(SimpleNamespace(url=live_server.url), locale=language)
    cookie = {"name": COOKIE, "value": owner.cookies[COOKIE].value, "url": live_server.url}
    page.context.add_cookies([cookie])

    def sides(path, selector):
        page.goto(path)
        page.locator(".fold").evaluate_all("all => all.forEach(fold => { fold.open = true; })")
        sizes = [(320, 568), (390, 844), (600, 960), (844, 390), (1920, 1080)]
        return at_each_size(page, lambda: page.locator(selector).evaluate_all(SIDES), sizes)

    asking = "a.danger, a.asks"
    for path, count in (("/settings/", 2), (f"{group.get_absolute_url()}settings/", 5)):
        links = sides(path, asking)
        questions = page.locator(asking).evaluate_all("all => all.map(link => link.href)")
        assert len(questions) >= count
        for at, question in enumerate(questions):
            for size, [(left, right)] in sides(question, "#question button").items():
                assert right <= links[size][at][0] or links[size][at][1] <= left, (question, size)
            expect(page.locator("#question button")).not_to_be_focused()


@pytest.mark.parametrize("has_script", [True, False])
def test_however_often_new_is_tapped_it_only_asks(new_page, has_script):
    page = new_page(**chromium.PHONE, java_script_enabled=has_script)
    page.goto("/deal/1/")
    card(page, "TC").press("Enter")
    expect(card(page, "TC")).to_have_attribute("aria-pressed", "true")
    page.locator('[data-slot="a"]').press("Enter")
    expect(board(page)).to_have_attribute("data-moves", "1")
    x, y = centre(action(page, "new"))
    for aside in (0, 14, -14):  # too far apart to be dropped as repeats
        page.touchscreen.tap(x + aside, y)
        expect(page.locator("#new-box").get_by_role("button", name="Cancel")).to_be_visible()
        page.wait_for_load_state()
    expect(board(page)).to_have_attribute("data-moves", "1")
    page.goto("/deal/1/?box=restart")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()


@pytest.mark.parametrize("name", ["new", "restart", "resign"])
def test_a_held_key_answers_no_question(page, name):
    page.goto("/daily/" if name == "resign" else "/deal/1/")
    play(page, "8a")
    for key in ("Enter", "Space"):
        if name == "resign":
            action(page, "menu").click()
        action(page, name).focus()
        for _ in range(4):
            page.keyboard.down(key)
        page.keyboard.up(key)
        expect(page.locator(f"#{name}-box").get_by_role("button", name="Cancel")).to_be_focused()
        page.keyboard.press(key)
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(board(page)).to_have_attribute("data-moves", "1")


def test_a_double_click_on_cancel_plays_no_card_under_it(page):
    page.goto("/deal/1/")
    play(page, "8a")
    page.keyboard.press("F2")
    page.evaluate("window.presses = 0; addEventListener('pointerdown', () => { presses++; })")
    page.get_by_role("button", name="Cancel").dblclick()
    assert idle(page).evaluate("presses") == 1


def test_with_very_large_text_an_answer_takes_no_tap_where_it_was_asked_for(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/deal/1/")
    play(page, "8a")
    spot = centre(action(page, "new"))
    page.touchscreen.tap(*spot)
    click = {"detail": 1, "clientX": spot[0], "clientY": spot[1]}
    action(page, "give-up").dispatch_event("click", click)
    expect(page.locator("#new-box")).to_be_visible()
    action(page, "give-up").tap()
    expect(board(page)).to_have_attribute("data-moves", "0")
