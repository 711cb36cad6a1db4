from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.daily import choosing
from game.models import DailyDeal
from tests.dailies import at, open_day, store_day

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with at("2028-02-10 23:59"):
        yield


def publish(*arguments):
    call_command("publish_daily", *arguments, stdout=(output := StringIO()))
    return output.getvalue().splitlines()


def stored():
    return {str(day): deal for day, deal in DailyDeal.objects.values_list("day", "deal")}


def test_by_default_it_publishes_today_and_the_next_thirty_days(monkeypatch):
    choice = choosing.Choice(1, choosing.rate(1))
    monkeypatch.setattr(choosing, "choose", lambda day, taken: choice)
    lines = publish()
    assert (min(stored()), max(stored()), len(stored())) == ("2028-02-10", "2028-03-11", 31)
    assert lines[19].startswith("[20/31] 2028-02-29 Tue  deal 1 ")


def test_a_second_run_changes_nothing():
    first = publish("--date", "2028-02-28", "--days", "3")
    before = stored()
    second = publish("--date", "2028-02-28", "--days", "3")
    assert sorted(before) == ["2028-02-28", "2028-02-29", "2028-03-01"]
    assert stored() == before
    assert [line.split()[-1] for line in first + second] == ["published"] * 3 + ["kept"] * 3


@pytest.mark.parametrize("typed", ["2028-03-01", " 2028/3/1 ", "20280301", "\ufeff2028.03.01\r\n"])
def test_a_chosen_deal_is_stored_and_may_be_asked_for_again(typed):
    publish("--date", typed, "--deal", "#1,941")
    assert publish("--date", typed, "--deal", "1941")[0].endswith("kept")
    assert stored() == {"2028-03-01": 1941}


def test_an_admins_choice_is_never_overwritten():
    store_day("2028-02-10", 5, chosen_by="admin")
    publish("--days", "1")
    with pytest.raises(CommandError, match="already has deal 5, chosen by admin"):
        publish("--deal", "6")
    assert stored() == {"2028-02-10": 5}


def test_a_played_day_is_not_changed(client):
    open_day(client, "2028-02-10").play("1a")
    with pytest.raises(CommandError, match="has been played"):
        publish("--deal", "6")


def test_an_unproved_deal_is_refused(monkeypatch):
    monkeypatch.setattr(choosing, "rate", lambda deal: None)
    with pytest.raises(CommandError, match="deal 6 is unproved"):
        publish("--deal", "6")


def test_a_deal_may_come_again_only_after_ten_years():
    store_day("2026-10-01", 6)
    with pytest.raises(CommandError, match="deal of 2026-10-01"):
        publish("--date", "2036-10-01", "--deal", "6")
    publish("--date", "2036-10-02", "--deal", "6")
    assert DailyDeal.objects.get(day=date(2036, 10, 2)).deal == 6


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--date 2027-02-29", "not a date"),
        ("--date 01/03/2028", "not a date"),
        ("--date=", "not a date"),
        ("--date 2026-09-30 --days 5", "before the first day"),
        ("--date 9999-12-31 --days 5", "ten years ahead"),
        ("--date 2038-02-01 --days 30", "ten years ahead"),
        ("--days 0", "from 1 to"),
        ("--days 99999999999", "from 1 to"),
        ("--deal 11982", "impossible"),
        ("--deal 1000001", "not a deal"),
        ("--deal 5 --days 2", "one day"),
    ],
)
def test_bad_arguments_publish_nothing(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        publish(*arguments.split())
    assert stored() == {}
