"""An ordinary game is dated in the device's time zone, and always in the server's calendar."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from game.daily import days
from tests.dailies import at, open_day, store_day
from tests.playing import Table

pytestmark = pytest.mark.django_db(transaction=True)
DAY = "2036-11-16"


@pytest.fixture
def site(live_server):
    with at(f"{DAY} 20:00"):
        for day in days.span(days.today(), 8):
            store_day(day.isoformat(), 2)
        yield SimpleNamespace(url=live_server.url)


def test_in_sydney_an_evening_in_utc_is_the_next_day_but_not_for_a_daily(new_page, site, client):
    open_day(client, DAY).win()
    won = Table(client).win()
    page = new_page(site, timezone_id="Australia/Sydney")
    page.context.add_cookies(
        [{"name": COOKIE, "value": client.cookies[COOKIE].value, **vars(site)}]
    )
    page.goto("/statistics/")
    expect(page.locator(f'[data-game="{won.uid}"]')).to_contain_text("Nov 17, 2036")
    expect(page.locator(".past li", has_text="Daily deal")).to_contain_text("Nov 16, 2036")
    page.goto(f"/games/{won.uid}/result/")
    expect(page.locator("hgroup")).to_contain_text("Nov 17, 2036")
    for deal, date in [(1, "November 17, 2036"), (2, "November 16, 2036")]:
        page.goto(f"/deal/{deal}/")
        expect(page.locator("#won-before")).to_contain_text(date)
