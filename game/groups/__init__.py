"""Groups of friends who compare their daily deals."""

from datetime import date, timedelta

MAX_MEMBERS = 200
MAX_GROUPS = 30  # that one player is in


def monday_of(day: date) -> date:
    """A group's weeks start on Monday wherever its members are."""
    return day - timedelta(days=day.weekday())
