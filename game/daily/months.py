"""A month of the calendar, as one player sees it. Nothing here reads or publishes a deal."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from game.models import Crown
from game.prepared import prepared

from . import crowns, days, seasons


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
    """These consecutive days, each with the player's crown."""
    held = _crowns(profile_id, dates[0], min(dates[-1], today))
    won = {crown.day: crown for crown in held}
    current = seasons.current() if len(won) < len(dates) else []
    return [
        Day(
            date=day,
            is_open=days.FIRST_DAY <= day <= today,
            crown=won.get(day),
            season=won[day].season if day in won else seasons.slug_of(day, current),
        )
        for day in dates
    ]


def weeks(month: list[Day], first_weekday: int) -> list[list[Day | None]]:
    first = month[0].date
    rows = Calendar(first_weekday).monthdayscalendar(first.year, first.month)
    return [[month[number - 1] if number else None for number in row] for row in rows]


@prepared
def _crowns(profile_id: int | None, first: date, last: date) -> QuerySet[Crown]:
    return crowns.of(profile_id).filter(day__range=(first, last))
