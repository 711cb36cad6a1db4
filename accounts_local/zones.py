"""The time zone of a device, which static/js/daily/midnight.js puts in a cookie. It does so only
for a player who has chosen their own midnight."""

from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

COOKIE = "freecell_zone"


def of(request: HttpRequest) -> tzinfo:
    name = request.COOKIES.get(COOKIE, "")
    return ZoneInfo(name) if name and name in _names() else UTC


@cache
def _names() -> set[str]:
    return available_timezones()
