"""The rows of a group's month. A template's loop would take many times as long over 6,000 cells."""

from collections.abc import Iterable, Sequence
from datetime import date
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.groups.months import Record, Row
from game.models import Member
from game.text import local

from .groups import for_member, isolated, mark

register = template.Library()


@register.simple_tag
def grid_days(dates: Iterable[date], reader: Member, first: date, today: date) -> SafeString:
    """A day that the reader has reached leads to its table."""
    url, drawn = reader.group.get_absolute_url(), []
    for day in dates:
        said = f'<span class="unseen">{escape(local.day_and_month(day))}</span>'
        name = f'<span aria-hidden="true">{day.day}</span>{said}'
        link = f'<a href="{url}?day={day}">{name}</a>' if first <= day <= today else name
        current = ' aria-current="date"' if day == today else ""
        drawn.append(f'<th scope="col"{current}>{link}</th>')
    return SafeString("".join(drawn))


@register.simple_tag
def grid_rows(rows: Sequence[Row], reader: Member, dates: Sequence[date]) -> SafeString:
    url, drawn = reverse("groups:record", args=[reader.group.key, 0]), []
    best = [max([row.days.get(day, 0) for row in rows], default=0) for day in dates]
    # Translators: Said of the highest score of a day in a group.
    words = _("Best of the day")
    said = f'<span class="unseen"> {escape(words)}</span>'
    for number, profile_id, nickname, place, total, points in rows:
        who = isolated(nickname)
        name = f'<a href="{for_member(url, number)}">{who}</a>' if number else who
        cells = [
            f"<td><b>{own}</b>{said}</td>" if own and own == top else f"<td>{own}</td>"
            for own, top in zip([points.get(day, "") for day in dates], best, strict=True)
        ]
        drawn.append(
            f'<tr data-member="{escape(nickname)}" data-points="{total}"{mark(profile_id, reader)}>'
            f'<th scope="row"><span><small>{place or ""}</small> {name} <b>{total}</b></span></th>'
            f"{''.join(cells)}</tr>"
        )
    return SafeString("".join(drawn))


@register.simple_tag
def record_rows(records: Iterable[Record], reader: Member) -> SafeString:
    url = reverse("groups:record", args=[reader.group.key, 0])
    drawn = (
        f'<tr data-member="{escape(nickname)}"><th scope="row">'
        f'<a href="{for_member(url, number)}">{isolated(nickname)}</a></th>'
        f"<td>{won}</td><td>{tied}</td><td>{lost}</td></tr>"
        for number, nickname, won, tied, lost in records
    )
    return SafeString("".join(drawn))
