"""Home, and the one sheet that chooses a deal."""

import re

import pytest
from playwright.sync_api import expect

from freecell import solver
from tests.playing import winning_line

from . import chromium
from .table import action, board, play, saved
from .waiting import idle

OVERFLOW = "document.documentElement.scrollHeight - innerHeight"
PILES = """piles => piles.map(pile => [...pile.querySelectorAll(".card")].map(
  card => card.className.replace(/card rank-| suit-/g, "")))"""


def number(page):
    return int(board(page).get_attribute("data-deal"))


def test_a_newcomer_plays_in_one_tap_and_gets_easy_deals_until_a_third_win_though_unsaved(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/")
    assert idle(page).evaluate(OVERFLOW) == 0
    page.get_by_role("link", name="Play Easy").tap()
    page.route("**/games/*/", lambda route: route.abort())
    for _ in range(3):
        expect(page.locator("#kind")).to_have_text("Easy")
        won = number(page)
        assert solver.rate(won).difficulty is solver.Difficulty.EASY
        play(page, *winning_line(won))
        expect(page.locator("#box-new")).to_be_attached()
        expect(page.locator("#box-next")).to_have_count(0)
        page.locator("#box-new").press("Enter")
        expect(board(page)).not_to_have_attribute("data-deal", f"{won}")
    expect(page.locator("#kind")).to_be_empty()
    page.keyboard.press("F3")
    expect(page.locator('#choose-box [aria-current="true"]')).to_have_text("Any deal")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("path", ["/", "/deal/1/"])
def test_a_difficulty_is_chosen_from_home_and_from_the_table(new_page, path, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto(path)
    if path != "/":
        action(page, "menu").press("Enter")
    action(page, "choose").press("Enter")
    page.get_by_role("button", name="Hard", exact=True).press("Enter")
    expect(page.locator("#kind")).to_have_text("Hard")


def test_at_the_table_a_bad_number_is_refused_and_a_good_one_needs_no_fragment(page):
    page.goto("/deal/1/")
    idle(page).keyboard.press("F3")
    page.locator("#number").fill("abc")
    page.keyboard.press("Enter")
    expect(page.locator("#choose-box [role=alert]")).to_contain_text("There is no such deal")
    page.route(
        "**/deal/?*",
        lambda route: route.fallback() if route.request.is_navigation_request() else route.abort(),
    )
    idle(page).locator("#number").fill("617")
    page.keyboard.press("Enter")
    expect(board(page)).to_have_attribute("data-deal", "617")


def test_a_tap_on_a_kind_does_not_throw_away_a_number_that_is_being_typed(page):
    page.goto("/")
    action(page, "choose").press("Enter")
    two = page.get_by_role("button", name="2 free cells")
    two.click(trial=True)
    page.locator("#number").fill("617")
    two.click(force=True)
    expect(idle(page).locator("#number")).to_have_value("617")


def test_a_double_tap_on_choose_deals_nothing(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/")
    action(page, "choose").dblclick()
    expect(idle(page).locator("#choose-box")).to_be_visible()


def test_a_busy_home_fits_a_phone_and_shows_the_position_that_continue_opens(new_page):
    page = new_page(**chromium.PHONE)
    for deal in (5, 4, 3, 2, 1):
        page.goto(f"/deal/{deal}/")
        play(page, "1a")
        saved(page)
    page.goto("/")
    expect(page.locator("#all-unfinished")).to_be_in_viewport()
    assert idle(page).evaluate(OVERFLOW) == 0
    for width, height in [(844, 340), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#continue")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Statistics")).to_be_in_viewport(ratio=1)
    page.locator("#continue").tap()
    expect(board(page)).to_have_attribute("data-moves", "1")
    page.route("**/games/*/", lambda route: route.abort())
    play(page, "8b")
    on_table = idle(page).locator(".pile").evaluate_all(PILES)
    page.goto("/")
    assert page.locator("#miniature > div").evaluate_all(PILES) == on_table


@pytest.mark.parametrize(
    ("zone", "locale", "time"),
    [("America/Los_Angeles", "en-US", r"4:00\sPM"), ("Australia/Sydney", "en-GB", "11:00$")],
)
def test_the_next_daily_deal_is_told_in_the_players_time(new_page, zone, locale, time):
    page = new_page(timezone_id=zone, locale=locale)
    page.goto("/")
    expect(page.locator("[data-next-at]")).to_have_text(re.compile(f"^Next daily deal at {time}"))
