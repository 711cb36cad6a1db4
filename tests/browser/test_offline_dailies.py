"""The daily deal with no server: the held days, wrong clocks, and the crown on every page."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from game.daily import days
from game.models import Crown
from tests.dailies import at, store_day, win_days
from tests.playing import winning_line
from tests.waiting import until

from .devices import Line, expect_stat
from .table import board, play, saved

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
VISIT = "2036-10-30 12:00"  # in Halloween week, which ends on 1 November


@pytest.fixture
def line(live_server):
    """To a server in this process, so that its clock can be moved. Each day's deal is its date."""
    with at(VISIT), Line(SimpleNamespace(port=live_server.thread.port)) as line:
        for day in days.span(days.today(), 8):
            store_day(day.isoformat(), day.day)
        yield line


def set_clock(page, moment):
    page.context.clock.set_system_time(f"{moment.replace(' ', 'T')}:00Z")


def visit_once(page, line, clock=VISIT):
    set_clock(page, clock)
    page.goto("/")
    until(lambda: page.evaluate("localStorage['freecell.days']"))
    line.fault = "error"


def reconnect(page, line):
    """The page is told, or it would wait some seconds before it tried again."""
    line.fault = ""
    page.evaluate("dispatchEvent(new Event('online'))")


def day(page, iso):
    return page.locator(f'[data-day="{iso}"]')


def expect_daily(page, date, deal):
    page.goto("/daily/")
    expect(page.locator("h1")).to_have_text(f"Daily deal, {date} · Deal {deal}")
    expect(board(page)).to_have_attribute("data-deal", str(deal))


def test_a_day_is_won_offline_shown_everywhere_and_counted_later(new_page, line, client):
    store_day("2036-10-29", 29)
    win_days(client, "2036-10-29", "2036-10-30")
    page = new_page(line, service_workers="allow")
    page.context.add_cookies(
        [{"name": COOKIE, "value": client.cookies[COOKIE].value, "url": line.url}]
    )
    visit_once(page, line)

    set_clock(page, "2036-11-01 08:00")
    page.goto("/")
    expect(day(page, "2036-11-01")).to_contain_text("November 1 · Medium")
    expect(day(page, "2036-11-01")).not_to_contain_text("in a row")
    day(page, "2036-11-01").click()
    play(page, *winning_line(1))
    won = page.locator('#box [data-day="2036-11-01"][data-earned="true"]')
    expect(won.get_by_role("img", name="Pumpkin")).to_be_visible()
    won.click()
    expect(page.locator("#month")).to_have_text("October – November 2036")
    expect(page.locator("#today h2")).to_have_text("Today · Won November 1", use_inner_text=True)
    expect(page.locator("#today a:visible")).to_have_attribute(
        "href", "/daily/2036-11-01/?result=1"
    )
    expect(day(page, "2036-11-01")).to_have_accessible_name("November 1, 2036, Won")
    expect(day(page, "2036-11-01").get_by_role("img", name="Pumpkin")).to_be_visible()
    expect(page.locator("tbody tr:last-child td:nth-child(7) a[aria-current]")).to_have_text("1")
    expect(page.locator('[data-earned="true"]')).to_have_text(["29", "30", "1"])
    expect(page.locator('a[data-day^="2036-11"]')).to_have_count(1)
    expect(page.locator("#month-after")).to_have_count(0)

    day(page, "2036-11-01").press("PageUp")
    expect(page.locator("#month")).to_have_text("October 2036")
    expect(day(page, "2036-10-01")).to_be_focused()
    expect(page.locator('[data-earned="true"]')).to_have_text(["29", "30"])
    expect(page.locator("a.day:not(.not-held)")).to_have_text(["29", "30", "31"])
    day(page, "2036-10-31").click()
    play(page, *winning_line(31))
    expect(day(page, "2036-10-31")).to_have_text("4 days in a row")
    page.goto("/")
    expect(day(page, "2036-11-01")).to_have_attribute("data-earned", "true")
    expect(day(page, "2036-11-01")).to_contain_text("4 days in a row")
    expect(page.get_by_role("timer")).to_contain_text("(in 15:5")
    page.goto("/calendar/")
    expect(page.locator("[data-streak], [data-longest]")).to_have_text(["4", "4"])
    page.goto("/calendar/?month=2036-07")  # the device holds no deal of that month
    expect(page.locator("h1")).to_have_text("This needs a connection.")
    page.goto("/statistics/")
    expect(page.locator("#on-their-way")).to_contain_text("not counted yet: 2")

    with at("2036-11-01 09:00"):
        reconnect(page, line)
        expect_stat(page, "daily.won", 4)
        expect(page.locator("#on-their-way")).to_be_hidden()
    assert Crown.objects.filter(first_moves__isnull=False).count() == 4


def test_an_open_calendar_turns_with_no_server_and_is_the_servers_once_it_is_back(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line)
    line.fault = ""
    page.goto("/calendar/")
    line.fault = "error"
    set_clock(page, "2036-11-01 00:01")
    expect(page.locator("#month")).to_have_text("October – November 2036")
    expect(page.locator('a[data-day^="2036-11"]')).to_have_text(["1"])
    with at("2036-11-02 09:00"):
        reconnect(page, line)
        expect(page.locator('a[data-day^="2036-11"]')).to_have_text(["1", "2"])


def test_no_day_opens_early_and_a_clock_that_goes_wrong_still_gets_one(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line)
    page.goto("/daily/2036-10-31/")
    expect(page.locator("h1")).to_have_text("This needs a connection.")
    for clock in ("2001-01-01 00:00", "2036-10-27 12:00", "2036-11-07 01:00", "2046-01-01 00:00"):
        set_clock(page, clock)
        expect_daily(page, "Oct 30, 2036", 30)
    set_clock(page, "2036-11-06 23:00")
    expect_daily(page, "Nov 6, 2036", 6)

    play(page, "1a")
    set_clock(page, "2036-11-08 12:00")  # the held days have run out
    expect_daily(page, "Nov 6, 2036", 6)
    page.evaluate("localStorage.clear()")  # the kept table itself knows the day of the visit
    expect_daily(page, "Oct 30, 2036", 30)


def test_a_clock_that_was_wrong_all_along_is_allowed_for(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line, clock="2036-11-02 12:00")
    expect_daily(page, "Oct 30, 2036", 30)
    set_clock(page, "2036-11-03 12:00")
    expect_daily(page, "Oct 31, 2036", 31)


def test_a_table_that_loses_its_server_shows_a_tick_and_then_the_servers_crown(new_page, line):
    page = new_page(line)
    with page.expect_response(re.compile(r"crown\b.*\.js")) as script:
        page.goto("/daily/")
    page.evaluate("url => import(url)", script.value.url)  # until its own imports have come
    line.fault = "error"
    play(page, *winning_line(30))
    expect(day(page, "2036-10-30")).to_have_text("✓ 1 day in a row")
    reconnect(page, line)
    expect(page.locator("#box")).to_contain_text("The only clean win so far")
    expect(day(page, "2036-10-30")).to_have_text(["1 day in a row"])
    expect(day(page, "2036-10-30").get_by_role("img", name="Pumpkin")).to_be_visible()


def test_a_clock_that_is_put_back_and_then_right_leaves_a_win_its_date(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line)
    set_clock(page, "2036-10-30 12:30")
    page.goto("/daily/")
    play(page, *winning_line(30))
    set_clock(page, "2036-10-27 12:00")
    with page.expect_response("**/games/*/"):  # it reads the clock to send the win
        page.reload()
    set_clock(page, "2036-10-30 13:00")
    with at("2036-10-30 13:00"):
        reconnect(page, line)
        saved(page)
    assert Crown.objects.get().first_moves == len(winning_line(30))


def test_a_day_that_has_not_come_at_the_server_is_told_to_be_an_ordinary_game(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line)
    set_clock(page, "2036-11-01 12:00")
    page.goto("/daily/")
    play(page, *winning_line(1))
    reconnect(page, line)
    expect(page.locator("#message")).to_contain_text("counts as an ordinary game")
    expect(page.locator("h1")).to_have_text("Deal 1")


def test_continue_passes_over_a_day_that_ends_offline_until_the_next_is_won(new_page, line):
    page = new_page(line, service_workers="allow")
    visit_once(page, line)
    expect_daily(page, "Oct 30, 2036", 30)
    play(page, "1a")
    page.goto("/")
    expect(page.locator("#continue")).to_contain_text("Oct 30")

    set_clock(page, "2036-10-31 08:00")
    expect(page.locator("#continue")).to_be_hidden()
    expect(page.locator("#unfinished li")).to_contain_text("Oct 30")
    page.goto("/play/")
    expect(board(page)).to_have_attribute("data-deal", "31")
    play(page, *winning_line(31))
    page.goto("/")
    expect(page.locator("#continue")).to_contain_text("Oct 30")
    page.goto("/play/")
    expect(board(page)).to_have_attribute("data-deal", "30")
