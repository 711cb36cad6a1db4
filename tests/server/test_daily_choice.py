from datetime import date

import pytest

from freecell import solver
from freecell.engine import deals
from freecell.formats.solutions import follow
from game.daily import choosing, days, publishing
from game.models import DailyDeal
from tests.dailies import at, store_day

MONDAY = date(2026, 10, 5)


@pytest.fixture(autouse=True)
def clock():
    with at("2026-11-15 12:00"):
        yield


@pytest.mark.parametrize(
    ("day", "first", "last"),
    [
        ("2026-10-01", [211130, 683300, 928225, 301945], 844940),
        ("2028-02-29", [930818, 112302, 815515, 615039], 503067),
        ("2036-12-31", [586354, 773376, 895859, 22289], 83086),
    ],
)
def test_the_date_fixes_its_candidates(day, first, last):
    candidates = choosing.candidates(date.fromisoformat(day))
    assert (candidates[:4], candidates[-1], len(candidates)) == (first, last, 250)


def test_no_deal_is_a_candidate_twice_in_ten_years():
    decade = days.span(date(2031, 3, 1), days.TEN_YEARS.days + 1)  # across the end of the shuffle
    offered = [deal for day in decade for deal in choosing.candidates(day)]
    assert len(set(offered)) == len(offered)
    assert set(offered) <= set(range(1, deals.LAST_DEAL + 1))


@pytest.mark.django_db
def test_a_week_gets_harder_and_each_day_has_a_line_that_wins_in_par():
    week = [publishing.publish_automatic(day)[0] for day in days.span(MONDAY, 7)]
    assert [daily.difficulty for daily in week] == [1, 2, 2, 3, 3, 4, 5]
    for daily in week:
        reading = follow(deals.deal(daily.deal), daily.line)
        assert reading.won
        assert len(reading.moves) == daily.par
        assert daily.deal in choosing.candidates(daily.day)


@pytest.mark.django_db
def test_installs_agree_whatever_the_order_of_publishing():
    span = days.span(MONDAY, 3)
    forwards = {day: publishing.publish_automatic(day)[0].deal for day in span}
    DailyDeal.objects.all().delete()
    choosing.rate.cache_clear()
    assert {day: publishing.publish_automatic(day)[0].deal for day in reversed(span)} == forwards


@pytest.mark.django_db
def test_a_deal_that_an_admin_gave_another_day_is_passed_over():
    usual = choosing.choose(MONDAY).deal
    store_day("2030-01-01", usual, chosen_by="admin")
    assert publishing.publish_automatic(MONDAY)[0].deal != usual


def test_with_no_candidate_of_the_wanted_grade_the_nearest_will_do():
    candidates = choosing.candidates(MONDAY)
    hard = next(deal for deal in candidates if solver.estimate(deal) > solver.Difficulty.MEDIUM)
    assert choosing.choose(MONDAY, taken=set(candidates) - {hard}).deal == hard


@pytest.mark.sql
@pytest.mark.django_db
def test_the_loser_of_a_race_to_publish_takes_the_winners_deal(monkeypatch):
    choose = choosing.choose

    def overtaken(day, taken):
        store_day(day.isoformat(), 7)
        return choose(day, taken)

    monkeypatch.setattr(choosing, "choose", overtaken)
    daily, stored = publishing.publish_automatic(MONDAY)
    assert (daily.deal, stored, DailyDeal.objects.get().deal) == (7, False, 7)


def test_a_release_always_chooses_the_same_deals():
    """If this fails, the solver rates differently, and unpublished days get other deals."""
    week = [choosing.choose(day).deal for day in days.span(MONDAY, 7)]
    assert week == [189305, 127815, 655206, 483657, 861342, 971795, 662283]
