"""A month of daily deals, as the admin's first page shows it. Looking publishes nothing."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from game import world
from game.daily import days, publishing, seasons, swapping
from game.models import DailyDeal, Season
from game.prepared import prepared

from .forms import refusal_as_message


class Day(NamedTuple):
    date: date
    daily: DailyDeal | None
    season: Season | None
    players: int
    winners: int

    # The admin is in English, and the `date` filter is slow to use a hundred times.
    @property
    def weekday(self) -> str:
        return f"{self.date:%a}"

    @property
    def name(self) -> str:
        return f"{self.date.day} {self.date:%B}"


def address(day: date) -> str:
    """The calendar, open at the day's month."""
    return reverse("admin:index", query={"month": f"{day:%Y-%m}"})


def context(request: HttpRequest) -> dict[str, Any]:
    """`?month=` names the month, and `?swap=` a day for which a second is being picked."""
    first = _month(request)
    month = _days(days.of_month(first))
    return {
        "month": first,
        "days": month,
        "today": days.today(),
        "latest": world.latest_day(),
        "gaps": sum(day.daily is None for day in month),
        "earlier": _if_shown(first - timedelta(days=1)),
        "later": _if_shown(month[-1].date + timedelta(days=1)),
        "swapped": _swapped(request),
    }


def _days(dates: list[date]) -> list[Day]:
    found = {daily.day: daily for daily in _stored(dates[0], dates[-1])}
    counts = {day: rest for day, *rest in _counts(dates[0], dates[-1])}
    current = seasons.current()
    return [
        Day(
            day,
            found.get(day),
            next((each for each in current if each.holds(day)), None),
            *counts.get(day, (0, 0)),
        )
        for day in dates
    ]


@prepared
def _stored(first: date, last: date) -> QuerySet[DailyDeal]:
    return _between(first, last).defer("line")


@prepared
def _counts(first: date, last: date) -> QuerySet[DailyDeal, tuple[date, int, int]]:
    columns = ["day", "player_count", "winner_count"]
    return publishing.with_players(_between(first, last)).values_list(*columns)


def _between(first: date, last: date) -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(day__gte=first, day__lte=last)


def _month(request: HttpRequest) -> date:
    if typed := request.GET.get("month"):
        with refusal_as_message(request):
            month = days.read_month(typed)
            publishing.check_day(month)
            return month
    return max(days.today(), days.FIRST_DAY).replace(day=1)


def _if_shown(day: date) -> date | None:
    return day if days.FIRST_DAY <= day <= days.today() + days.TEN_YEARS else None


def _swapped(request: HttpRequest) -> DailyDeal | None:
    if typed := request.GET.get("swap"):
        with refusal_as_message(request):
            return swapping.swappable(days.read_day(typed))
    return None
