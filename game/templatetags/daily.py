"""The countdown to the next daily deal, and whether a win is clean."""

from datetime import date, timedelta

from django import template
from django.utils import timezone

from game.daily import clean, days

register = template.Library()
register.filter("end_of", days.end_of)
register.filter(clean.is_clean)


@register.filter
def time_left(day: date) -> int:
    """Milliseconds until the day is over."""
    return max(0, (days.end_of(day) - timezone.now()) // timedelta(milliseconds=1))
