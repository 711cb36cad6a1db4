"""Days and months: which exist, and how they are read.

A day turns at midnight UTC, unless a time zone is given. `Player.today` is a player's own date, and
`game.world` says when a date is open to all.
"""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils import timezone

from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.text import visible
from game import world

FIRST_DAY = date(2026, 10, 1)
TEN_YEARS = timedelta(days=3653)

_MAX_LENGTH = 40
_GAP = r"[\s./_\u2010-\u2015\u2212-]+"
_DAY = re.compile(rf"(\d{{4}}){_GAP}(\d\d?){_GAP}(\d\d?)|(\d{{4}})(\d\d)(\d\d)")
_MONTH = re.compile(rf"(\d{{4}}){_GAP}(\d\d?)|(\d{{4}})(\d\d)")


def today() -> date:
    return timezone.now().date()


def day_at(milliseconds: int, zone: tzinfo = UTC) -> date:
    return datetime.fromtimestamp(milliseconds / 1000, zone).date()


def has_come(day: date) -> bool:
    return FIRST_DAY <= day <= world.latest_day()


def end_of(day: date, zone: tzinfo = UTC) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), zone)


def span(first: date, count: int) -> list[date]:
    return [first + timedelta(days=offset) for offset in range(count)]


def of_month(month: date) -> list[date]:
    return span(month.replace(day=1), monthrange(month.year, month.month)[1])


def read_day(text: str) -> date:
    """Read `2026-10-31`, `2026/10/31` or `20261031`. The year comes first, so none is ambiguous."""
    with suppress(ValueError):
        year, month, day = _numbers(_DAY, text)
        return date(year, month, day)
    raise Unreadable(f"'{excerpt(text)}' is not a date: dates look like 2026-10-31")


def read_month(text: str) -> date:
    """Read `2026-10`, as its first day."""
    with suppress(ValueError):
        year, month = _numbers(_MONTH, text)
        return date(year, month, 1)
    raise Unreadable(f"'{excerpt(text)}' is not a month: months look like 2026-10")


def _numbers(pattern: re.Pattern[str], text: str) -> list[int]:
    match = len(text) <= _MAX_LENGTH and pattern.fullmatch(visible(text).strip())
    return [int(group) for group in match.groups() if group] if match else []
