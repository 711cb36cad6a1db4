"""A month of the calendar, as one player sees it. Nothing here reads or publishes a deal."""

from collections import Counter
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from game import world
from game.models import Crown
from game.prepared import prepared

from . import crowns, days, seasons

_YOUNG = 14  # up to this day, a month has too few days to fill a calendar
_WEEKS_GONE = timedelta(weeks=3)


class Square(NamedTuple):
    """What the calendar's grid shows of a day. Many players see the same."""

    date: date
    is_open: bool
    is_won: bool
    season: str

    @property
    def prize(self) -> seasons.Prize:
        return seasons.prize(self.season)


class Day(NamedTuple):
    date: date
    is_open: bool
    crown: Crown | None
    season: str  # the crown's, or else the one that a win would earn

    @property
    def prize(self) -> seasons.Prize:
        return seasons.prize(self.season)

    @property
    def square(self) -> Square:
        return Square(self.date, self.is_open, self.crown is not None, self.season)


def days_of(profile_id: int | None, dates: list[date], today: date) -> list[Day]:
    """These consecutive days, each with the player's crown. One that was won in a time zone
    further east shows, though it is not yet the player's day here."""
    held = _crowns(profile_id, dates[0], min(dates[-1], max(today, world.latest_day())))
    won = {crown.day: crown for crown in held}
    current = seasons.current() if len(won) < len(dates) else []
    return [
        Day(
            date=day,
            is_open=days.FIRST_DAY <= day <= today or day in won,
            crown=won.get(day),
            season=won[day].season if day in won else seasons.slug_of(day, current),
        )
        for day in dates
    ]


def trophies(crowned: list[date]) -> list[date]:
    """The months of which every day is crowned, the latest first."""
    counts = Counter(day.replace(day=1) for day in crowned)
    return sorted(
        (m for m, count in counts.items() if count == len(days.of_month(m))), reverse=True
    )


def is_young(today: date) -> bool:
    return today.day <= _YOUNG and today.replace(day=1) > days.FIRST_DAY


def recent_weeks(today: date, first_weekday: int) -> list[date]:
    """Shown in place of a young month: this week and three more."""
    this_week = today - timedelta((today.weekday() - first_weekday) % 7)
    return days.span(this_week - _WEEKS_GONE, _WEEKS_GONE.days + 7)


def weeks(shown: list[Day], first_weekday: int) -> list[list[Day | None]]:
    """Consecutive days in rows of seven, padded with None. Each month begins a row."""
    runs = (list(run) for _, run in groupby(shown, lambda day: day.date.month))
    return [week for run in runs for week in _rows(run, first_weekday)]


def _rows(shown: list[Day], first_weekday: int) -> list[list[Day | None]]:
    cells: list[Day | None] = [*[None] * ((shown[0].date.weekday() - first_weekday) % 7), *shown]
    cells += [None] * (-len(cells) % 7)
    return [cells[at : at + 7] for at in range(0, len(cells), 7)]


@prepared
def _crowns(profile_id: int | None, first: date, last: date) -> QuerySet[Crown]:
    return crowns.of(profile_id).filter(day__range=(first, last))
