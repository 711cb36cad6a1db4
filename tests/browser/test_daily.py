from types import SimpleNamespace

import pytest
from django.test import Client
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from game.models import DailyDeal
from tests.dailies import at, store_day, win_days
from tests.playing import winning_line

from .table import board, play, saved

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def site(live_server):
    """A server in this process, so that its clock can be moved."""
    return SimpleNamespace(url=live_server.url)


def day(page, iso):
    return page.locator(f'[data-day="{iso}"]')


def test_an_admin_picks_a_deal_and_a_player_wins_it_and_sees_the_crown(new_page, site, admin_user):
    admin, player = new_page(site), new_page(site)
    with at("2036-11-14 12:00"):
        admin.goto("/admin/game/dailydeal/add/")
        admin.get_by_label("Username").fill("admin")
        admin.get_by_label("Password").fill("password")
        admin.get_by_role("button", name="Log in").click()
        admin.locator("#id_day").fill("2036-11-15")
        admin.get_by_label("Note").fill("Mind the <kings>")
        admin.get_by_role("button", name="Very easy").click()
        admin.get_by_role("radio").nth(1).check()
        deal = admin.get_by_role("radio").nth(1).input_value()
        admin.get_by_role("button", name="Save and continue editing").click()
        expect(admin.locator(".drawn-deal .card")).to_have_count(52)
        line = admin.locator(".solution").inner_text()
        admin.goto("/admin/game/dailydeal/")
        expect(admin.locator(".field-number")).to_have_text(deal)

    with at("2036-11-15 12:00"):
        player.goto("/")
        day(player, "2036-11-15").click()
        expect(board(player)).to_have_attribute("data-deal", deal)
        expect(player.get_by_text("Mind the <kings>")).to_be_visible()
        first, rest = line.split(maxsplit=1)
        play(player, first)
        expect(player.get_by_text("Mind the <kings>")).to_be_hidden()
        play(player, rest)
        saved(player)
        player.get_by_role("link", name="Result").click()
        expect(player.get_by_text("Level with par")).to_be_visible()
        day(player, "2036-11-15").click()
        crown = player.locator(".month").get_by_role("img", name="Crown")
        expect(crown).to_be_visible()
        expect(day(player, "2036-11-15")).to_have_attribute("data-earned", "true")
    assert DailyDeal.objects.get().chosen_by == "admin"


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "America/Los_Angeles"])
def test_the_deal_its_tick_and_the_streak_turn_over_together(new_page, site, zone):
    punctual, lapsing = Client(), Client()
    home, calendar = (new_page(site, timezone_id=zone) for _ in range(2))
    with at("2036-11-30 23:50"):
        store_day("2036-12-01", 2, difficulty=5)
        win_days(punctual, "2036-11-29", "2036-11-30")
        win_days(lapsing, "2036-11-29")
        for page, client, address in [(home, punctual, "/"), (calendar, lapsing, "/calendar/")]:
            cookie = {"name": COOKIE, "value": client.cookies[COOKIE].value, "url": site.url}
            page.context.add_cookies([cookie])
            page.clock.install(time="2036-11-30T23:50:00Z")
            page.goto(address)
            page.clock.fast_forward("05:00")
        expect(home.get_by_role("timer")).to_contain_text("(in 4:")
        expect(day(home, "2036-11-30")).to_have_attribute("data-earned", "true")
        expect(calendar.locator("[data-streak]")).to_have_text("1")
        home.locator("#daily-calendar").focus()

    with at("2036-12-01 00:00"):
        for page in (home, calendar):
            page.clock.fast_forward("05:01")
        expect(day(home, "2036-12-01")).to_have_attribute("data-earned", "false")
        expect(day(home, "2036-12-01")).to_contain_text("Very hard")
        expect(day(home, "2036-12-01")).to_contain_text("2 days in a row")
        expect(home.get_by_role("timer")).to_have_count(0)
        expect(home.locator("#daily-calendar")).to_be_focused()
        expect(day(calendar, "2036-12-01")).to_have_attribute("aria-current", "date")
        expect(calendar.locator("[data-streak]")).to_have_text("0")


def test_the_calendar_works_by_keyboard(new_page, site):
    page = new_page(site)
    with at("2036-11-15 12:00"):
        store_day("2036-10-02")
        page.goto("/calendar/")
        day(page, "2036-11-15").focus()
        for key, reached in [
            ("ArrowRight", "2036-11-15"),
            ("ArrowUp", "2036-11-08"),
            ("ArrowLeft", "2036-11-07"),
            ("End", "2036-11-15"),
            ("PageUp", "2036-10-01"),
        ]:
            page.keyboard.press(key)
            expect(day(page, reached)).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(board(page)).to_have_attribute("data-deal", "1")


def test_page_up_keeps_the_focus_for_a_player_who_has_a_win(new_page, site):
    page = new_page(site)
    with at("2036-11-02 12:00"):
        store_day("2036-10-01")
        page.goto("/daily/2036-10-01/")
        play(page, *winning_line(1))
        saved(page)
        page.goto("/calendar/")
        day(page, "2036-11-02").focus()
        page.keyboard.press("PageUp")
        expect(page.locator("#month")).to_have_text("October 2036")
        expect(day(page, "2036-10-01")).to_be_focused()
        page.reload()  # as the page does by itself when it hears that a win was saved
        expect(day(page, "2036-10-01")).to_be_focused()
