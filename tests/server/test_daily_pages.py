import re
from calendar import MONDAY, SATURDAY, SUNDAY

import pytest
from babel import Locale
from django.db import connection
from django.utils import translation

from game import limits
from game.daily import choosing, weeks
from game.limits import searches
from game.models import DailyDeal
from tests.dailies import at, earned, open_day, store_day, win_days
from tests.playing import Table

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with at("2026-11-16 18:30"):
        yield


def playable(response):
    return re.findall(r'<a id="day-([\d-]+)"', response.text)


def test_the_deal_turns_over_at_midnight_utc(client):
    store_day("2026-11-30", 1)
    store_day("2026-12-01", 2)
    with at("2026-11-30 23:59:59"):
        assert Table(client, "/daily/").start == "day:2026-11-30:1"
    with at("2026-12-01 00:00:00"):
        assert Table(client, "/daily/").start == "day:2026-12-01:2"


def test_home_shows_the_difficulty_then_ticks_the_day_and_counts_down(client):
    store_day("2026-11-16", difficulty=4)
    home = client.get("/")
    assert ("Hard" in home.text, " hidden>(in " in home.text, earned(home)) == (True, True, [])
    win_days(client, "2026-11-15", "2026-11-16")
    home = client.get("/")
    assert earned(home) == ["2026-11-16"]
    assert '">(in 5:30:00)' in home.text
    assert "2 days in a row" in home.text


@pytest.mark.parametrize("address", ["/", "/daily/", "/daily/2026-11-16/"])
def test_a_missing_day_is_published_when_first_asked_for(client, address):
    assert client.get(address, follow=True).status_code == 200
    assert [str(daily) for daily in DailyDeal.objects.all()] == ["2026-11-16"]


def test_no_transaction_is_open_during_the_search(client, monkeypatch):
    depths, choose = [], choosing.choose

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return choose(*arguments)

    monkeypatch.setattr(choosing, "choose", watched)
    client.get("/")
    assert depths == [len(connection.atomic_blocks)]


def test_home_does_without_the_difficulty_when_the_solver_is_busy(client, monkeypatch):
    def busy(request):
        raise limits.Busy

    monkeypatch.setattr(searches, "permit_for", busy)
    assert 'href="/daily/2026-11-16/"' in client.get("/").text
    assert client.get("/daily/2026-11-16/").status_code == 429
    assert not DailyDeal.objects.exists()


def test_before_the_first_day_there_is_no_daily_deal(client):
    with at("2026-09-30 23:59"):
        assert "data-day" not in client.get("/").text
        assert "The first daily deal" in client.get("/daily/", follow=True).text


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/daily/2026-11-18/", "has not come yet"),
        ("/daily/9999-12-31/", "has not come yet"),
        ("/daily/2026-09-30/", "The first daily deal"),
        ("/daily/0001-01-01/", "The first daily deal"),
        ("/daily/2026-11-31/", "no such date"),
        ("/daily/2026-W45-1/", "no such date"),
        ("/daily/10-11-2026/", "no such date"),
        ("/daily/%00/", "no such date"),
        (f"/daily/{'9' * 5000}/", "no such date"),
        ("/calendar/?month=2026-12", "has not come yet"),
        ("/calendar/?month=2026-09", "The first daily deal"),
        ("/calendar/?month=2026-13", "no such date"),
        ("/calendar/?month=0000-01", "no such date"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_date_is_explained_and_publishes_nothing(client, address, reason):
    response = client.get(address)
    assert response.status_code == 404
    assert reason in response.text
    assert not DailyDeal.objects.exists()


@pytest.mark.parametrize("typed", ["2026-11-5", "2026/11/05", "20261105", " ٢٠٢٦-١١-٠٥"])
def test_other_ways_to_write_a_date_lead_to_its_page(client, typed):
    assert client.get(f"/daily/{typed}/?box=share").url == "/daily/2026-11-05/?box=share"


@at("2026-11-16 09:59")
def test_nothing_gives_away_a_deal_before_its_day_has_begun_anywhere(client):
    store_day("2026-11-17", 987654, note="A surprise")
    table = open_day(client, "2026-11-16")
    pages = [client.get(address) for address in ("/", "/calendar/", "/daily/2026-11-17/")]
    assert not any("987654" in page.text or "A surprise" in page.text for page in pages)
    table.start = "day:2026-11-17:987654"
    assert table.post([table.event("1a")]).status_code == 409


def test_a_note_is_shown_as_plain_text(client):
    store_day("2026-11-16", note="<b>Mind</b> the {{ kings }}")
    for address in ("/", "/daily/2026-11-16/"):
        assert "&lt;b&gt;Mind&lt;/b&gt; the {{ kings }}" in client.get(address).text


def test_the_calendar_links_the_days_so_far_and_publishes_nothing(client):
    page = client.get("/calendar/")
    assert playable(page) == [f"2026-11-{day:02}" for day in range(1, 17)]
    assert ('rel="prev"' in page.text, 'rel="next"' in page.text) == (True, False)
    assert 'rel="prev"' not in client.get("/calendar/?month=2026-10").text
    assert not DailyDeal.objects.exists()


@pytest.mark.parametrize(
    ("today", "name", "first", "last"),
    [
        ("2026-12-01", "November – December 2026", "2026-11-08", "2026-12-05"),
        ("2026-12-14", "November – December 2026", "2026-11-22", "2026-12-19"),
        ("2026-12-15", "December 2026", "2026-12-01", "2026-12-31"),
        ("2027-01-01", "December 2026 – January 2027", "2026-12-06", "2027-01-02"),
        ("2026-10-02", "October 2026", "2026-10-01", "2026-10-31"),
    ],
)
def test_a_young_month_is_shown_with_the_weeks_just_gone(client, today, name, first, last):
    with at(f"{today} 12:00"):
        for address in ("/calendar/", f"/calendar/?month={today[:7]}"):
            page = client.get(address, headers={"Accept-Language": "en-US"})
            shown = re.findall(r'data-day="([\d-]+)"', page.text)
            assert (shown[0], shown[-1], playable(page)[-1]) == (first, last, today)
            assert shown == sorted(set(shown))
            assert re.search(r'<h2 id="month".*?>(.*?)<', page.text)[1].split() == name.split()


def test_the_young_month_begins_a_row_of_its_own_under_its_name(client):
    with at("2026-12-02 12:00"):
        page = client.get("/calendar/", headers={"Accept-Language": "en-US"}).text
    between = page.partition('data-day="2026-11-30"')[2].partition('data-day="2026-12-01"')[0]
    before, name, after = between.partition('colspan="7">December 2026<')
    assert (before.count("<td></td>"), bool(name), after.count("<td></td>")) == (5, True, 2)


def test_on_the_first_of_a_month_the_streaks_crowns_are_in_sight_once_each(client):
    with at("2026-12-01 12:00"):
        win_days(client, "2026-11-29", "2026-11-30")
        page = client.get("/calendar/")
        assert earned(page) == ["2026-11-29", "2026-11-30"]
        assert page.text.partition('id="month"')[2].count("crown.svg") == 2
        assert 'rel="prev" href="?month=2026-11"' in page.text
        assert playable(client.get("/calendar/?month=2026-11"))[-1] == "2026-11-30"


@pytest.mark.parametrize("month", ["2026-10", "2026-11"])
def test_every_month_offers_todays_deal_and_then_its_result(client, month):
    def offered():
        page = client.get(f"/calendar/?month={month}").text
        return re.findall(r'<a id="today-(\w+)"[^>]*(?<! hidden)>', page)

    assert offered() == ["play"]
    win_days(client, "2026-11-16")
    assert offered() == ["result"]


@pytest.mark.parametrize(("month", "last"), [("2027-02", "28"), ("2028-02", "29")])
def test_february_has_its_leap_day(client, month, last):
    with at("2028-03-01 00:00"):
        assert playable(client.get(f"/calendar/?month={month}"))[-1] == f"{month}-{last}"


@pytest.mark.parametrize(
    ("header", "first", "blanks"),
    [("en-US,en;q=0.9", "Sunday", 4), ("en-GB,en;q=0.9", "Monday", 3), ("en-EG", "Saturday", 5)],
)
def test_weeks_start_as_the_locale_starts_them(client, header, first, blanks):
    page = client.get("/calendar/?month=2026-10", headers={"Accept-Language": header}).text
    assert re.search(r'<th scope="col">.*?"unseen">(\w+)', page)[1] == first
    assert page.partition('data-day="2026-10-01"')[0].count("<td></td>") == blanks


@pytest.mark.parametrize(
    "name",
    ["en_AU", "en_CA", "en_IE", "en_IN", "en_ZA", "es_MX", "es_AR", "ar_MA", "ar_SA", "pt_BR"],
)
def test_a_countrys_week_starts_as_the_cldr_says(name):
    with translation.override(name[:2]):
        assert weeks.first_weekday(name.replace("_", "-")) == Locale.parse(name).first_week_day


@pytest.mark.parametrize(("language", "first"), [("de", MONDAY), ("fa", SATURDAY), ("ja", SUNDAY)])
def test_without_a_country_the_language_decides(language, first):
    with translation.override(language):
        assert weeks.first_weekday("en-GB,;;,-") == first


def test_the_first_pumpkin_tells_of_its_theme_and_the_second_does_not(client):
    first, second = (Table(client, f"/daily/2026-10-{day}/").win() for day in (27, 28))
    assert "Theme unlocked: Halloween" in first.response.text
    assert "Theme unlocked" not in second.response.text
