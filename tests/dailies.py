"""Days for tests, stored without the search that chooses a deal."""

import re
from datetime import UTC, date, datetime

import time_machine

from game.models import DailyDeal

from .playing import Table, winning_line


def at(moment):
    """Hold the clock at a time in UTC, such as `2026-10-31 23:59`."""
    return time_machine.travel(datetime.fromisoformat(moment).replace(tzinfo=UTC), tick=False)


def store_day(day, deal=1, **columns):
    line = winning_line(deal)
    columns = {"deal": deal, "line": " ".join(line), "par": len(line), "difficulty": 3, **columns}
    return DailyDeal.objects.get_or_create(day=date.fromisoformat(day), defaults=columns)[0]


def open_day(client, day, **options):
    store_day(day)
    return Table(client, f"/daily/{day}/?again=1", **options)


def win_days(client, *days):
    for day in days:
        open_day(client, day).win()


def earned(response):
    """The days that a page shows as won."""
    return re.findall(r'data-day="([\d-]+)" data-earned="true"', response.text)


def living_in(client, zone):
    """Choose the midnight of a time zone, as Settings and the script do, or with None, UTC's."""
    choice = {"midnight": "own" if zone else "utc"}
    assert client.post("/settings/", choice, headers={"HX-Request": "true"}).status_code == 204
    client.cookies["freecell_zone"] = zone or ""
    return client
