"""Groups of friends who compare their daily deals."""

from datetime import date, timedelta

from game import world

MAX_MEMBERS = 200
MAX_GROUPS = 30  # that one player is in


def monday_of(day: date) -> date:
    """A group's weeks start on Monday wherever its members are."""
    return day - timedelta(days=day.weekday())


def first_open_monday() -> date:
    """Every week before it has ended everywhere."""
    return monday_of(world.earliest_day())
