"""A month of the calendar, as one player sees it. Nothing here reads or publishes a deal."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from game.models import Crown

from . import crowns, days, seasons


class Day(NamedTuple):
    date: date
    is_open: bool
    crown: Crown | None
    season: str  # the crown's, or else the one that a win would earn

    @property
    def prize(self) -> seasons.Prize:
        return seasons.prize(self.season)


def days_of(profile_id: int | None, dates: list[date], today: date) -> list[Day]:
    """These consecutive days, each with the player's crown."""
    held = crowns.of(profile_id).filter(day__range=(dates[0], dates[-1]), day__lte=today)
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
