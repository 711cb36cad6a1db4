"""The countdown to the next daily deal, the calendar's rows, and whether a win is clean."""

from datetime import date, datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game.daily import clean
from game.daily.months import Day
from game.text import local, words

from .remembering import shared

register = template.Library()
register.filter(clean.is_clean)


@register.filter
def time_left(end: datetime) -> int:
    """In milliseconds."""
    return max(0, (end - timezone.now()) // timedelta(milliseconds=1))


@register.simple_tag
def calendar_rows(weeks: list[list[Day | None]], today: date | None) -> SafeString:
    """A template's loop takes several times as long, and an offline copy has five months."""
    rows: list[str] = []
    for week in weeks:
        if rows and (first := next(filter(None, week)).date).day == 1:
            name = capfirst(local.month(first))
            rows.append(format_html('<td class="title" colspan="7">{}</td>', name))
        rows.append(_cells(week, today))
    return SafeString("".join(f"<tr>{row}</tr>" for row in rows))


def _cells(week: list[Day | None], today: date | None) -> SafeString:
    return SafeString("".join(f"<td>{_square(day, today) if day else ''}</td>" for day in week))


def _square(day: Day, today: date | None) -> str:
    square, crown = shared("daily/_day.html", day=day.square, today=today), day.crown
    if not (crown and crown.best_moves):
        return square
    moves, time = _labels()
    clock = f" · {time}{words.clock_text(crown.best_time)}" if crown.best_time else ""
    return f"{square}<small>{moves}{crown.best_moves}{clock}</small>"


@local.per_language
def _labels() -> list[SafeString]:
    names = _("Fewest moves"), _("Best time")
    return [format_html('<span class="unseen">{} </span>', name) for name in names]
