"""A player in Sydney is offered their own midnight, and everything then turns with it."""

import pytest
from playwright.sync_api import expect

from tests.dailies import at, store_day
from tests.playing import winning_line
from tests.waiting import until

from .table import action, board, play, saved
from .test_offline_dailies import day, line, set_clock  # noqa: F401
from .waiting import idle

pytestmark = pytest.mark.django_db(transaction=True)
MORNING = "2036-10-30 22:00"  # 9:00 on the 31st in Sydney


def offer(page):
    return page.locator("#own-midnight")


@pytest.fixture
def page(new_page, line):  # noqa: F811
    page = new_page(line, timezone_id="Australia/Sydney", service_workers="allow")
    with at(MORNING):
        set_clock(page, MORNING)
        yield page


def test_it_is_offered_only_when_the_dates_differ_and_only_once(page):
    with at("2036-10-31 02:00"):
        set_clock(page, "2036-10-31 02:00")
        page.goto("/")
        expect(offer(idle(page))).to_be_hidden()
    set_clock(page, MORNING)
    page.goto("/daily/")
    expect(offer(page)).to_contain_text("It is October 31 where you are.")
    page.get_by_role("button", name="No, thanks").click()
    page.goto("/")
    expect(day(page, "2036-10-30")).to_be_visible()
    expect(offer(idle(page))).to_be_hidden()
    assert "freecell_zone" not in page.evaluate("document.cookie")


def test_a_day_that_accepting_passes_over_is_offered_and_keeps_the_streak(page):
    store_day("2036-10-29", 29)
    page.goto("/daily/2036-10-29/")
    play(page, *winning_line(29))
    saved(page)
    page.goto("/daily/")
    action(page, "own-midnight").click()
    page.get_by_role("link", name="Win yesterday’s deal to keep your streak").click()
    play(page, *winning_line(30))
    saved(page)
    page.goto("/")
    expect(day(page, "2036-10-31")).to_contain_text("2 days in a row")
    expect(page.locator("#daily-skipped")).to_have_count(0)


def test_the_deal_the_tick_and_the_calendar_turn_together_and_offline_too(page, line):  # noqa: F811
    page.goto("/")
    action(page, "own-midnight").click()
    day(page, "2036-10-31").click()
    play(page, *winning_line(31))
    saved(page)
    page.goto("/")
    expect(day(page, "2036-10-31")).to_have_attribute("data-earned", "true")
    expect(page.get_by_role("timer")).to_contain_text("(in 14:5")
    until(
        lambda: page.evaluate("navigator.serviceWorker.controller && localStorage['freecell.days']")
    )
    idle(page)

    line.fault = "error"
    set_clock(page, "2036-10-31 13:01")  # it is 1 November only in Sydney
    page.goto("/")
    expect(day(page, "2036-11-01")).to_have_attribute("data-earned", "false")
    page.goto("/daily/")
    expect(board(page)).to_have_attribute("data-deal", "1")
    play(page, *winning_line(1))
    expect(day(page, "2036-11-01")).to_have_text("2 days in a row")
    with at("2036-10-31 13:05"):
        line.fault = ""
        page.evaluate("dispatchEvent(new Event('online'))")
        saved(page)
        page.goto("/calendar/")
        expect(page.locator("[data-streak]")).to_have_text("2")
        expect(day(page, "2036-11-01")).to_have_attribute("aria-current", "date")

        # Back at midnight UTC it is 31 October again, and the streak loses no day.
        page.goto("/settings/")
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            page.get_by_label("Your own midnight").uncheck()
        page.goto("/calendar/")
        expect(day(idle(page), "2036-10-31")).to_have_attribute("aria-current", "date")
        expect(page.locator("[data-streak]")).to_have_text("2")
        expect(idle(page).locator("[data-longest]")).to_have_text("2")
        page.goto("/")
        expect(idle(page).locator("#daily-streak")).to_have_text("2 days in a row")
