"""The daily deals that a device holds, so that it can open them with no connection."""

import threading
from contextlib import suppress
from datetime import date, timedelta

from django.templatetags.static import static
from django.utils.translation import get_language

from freecell.formats import events
from game import limits
from game.daily import days, publishing, seasons
from game.models import DailyDeal, Season
from game.text import local

AHEAD = 7
_BEHIND = 62  # this month's calendar, and the last

_publishing = threading.Lock()


def span(today: date) -> list[date]:
    return days.span(today - timedelta(_BEHIND), _BEHIND + 1 + AHEAD)


def hand_out(today: date) -> dict[str, object]:
    """The coming days and the recent ones. The admin is shown that they have gone out."""
    held, current = span(today), seasons.current()
    coming = [day for day in held if day >= max(today, days.FIRST_DAY)]
    _publish(coming)
    within = (held[0], held[-1])
    found = {each.day: each for each in DailyDeal.objects.filter(day__range=within).defer("line")}
    if fresh := [day for day in coming if day in found and not found[day].held]:
        DailyDeal.objects.filter(day__in=fresh).update(held=True)
    return {
        "language": get_language(),
        "today": today,
        "complete": found.keys() >= set(coming),
        "days": {day.isoformat(): _described(each, today, current) for day, each in found.items()},
        "now": events.now(),
    }


def _publish(wanted: list[date]) -> None:
    """One request does the work, with a permit for each day so that other searches get between.
    The rest do not wait for it, since a crowd would take every thread: their devices ask again."""
    stored = set(DailyDeal.objects.filter(day__in=wanted).values_list("day", flat=True))
    missing = [day for day in wanted if day not in stored]
    if not missing or not _publishing.acquire(blocking=False):
        return
    try:
        with suppress(limits.PastLimit):
            for day in missing:
                publishing.publish_automatic(day)
    finally:
        _publishing.release()


def _described(daily: DailyDeal, today: date, current: list[Season]) -> dict[str, object]:
    prize = seasons.prize(seasons.slug_of(daily.day, current))
    described = {"deal": daily.deal, "prize": {"src": static(prize.image), "alt": prize.name}}
    if daily.day >= today - timedelta(2):  # Home may come to show it, in some time zone
        about = f"{local.day_and_month(daily.day)} · {daily.get_difficulty_display()}"
        described |= {"about": about, "note": daily.note}
    return described
