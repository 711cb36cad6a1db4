"""A date is open from when it begins anywhere until it has ended everywhere, which is 50 hours."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

_AHEAD, _BEHIND = timedelta(hours=14), timedelta(hours=12)  # the furthest time zones from UTC


def latest_day() -> date:
    """The last that has begun."""
    return (timezone.now() + _AHEAD).date()


def earliest_day() -> date:
    """The first that has not ended."""
    return (timezone.now() - _BEHIND).date()


def opens_at(day: date) -> int:
    """In milliseconds since 1970, like the next."""
    return int((datetime.combine(day, time(), UTC) - _AHEAD).timestamp()) * 1000


def closes_at(day: date) -> int:
    return int((datetime.combine(day, time(), UTC) + timedelta(1) + _BEHIND).timestamp()) * 1000
