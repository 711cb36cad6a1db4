"""A group's month, and a member's record against the others."""

from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable
from game.daily import days
from game.groups import months
from game.models import Member
from game.views.fragments import HtmxRequest

from .access import find_member, for_members, refuse
from .pages import first_day


@require_safe
@for_members
def month(request: HtmxRequest, member: Member) -> HttpResponse:
    today, typed = player_of(request).today, request.GET.get("month", "").strip()
    earliest, present = first_day(member.group, today).replace(day=1), today.replace(day=1)
    try:
        asked = days.read_month(typed) if typed else present
    except Unreadable:
        asked = None
    if asked is None or not earliest <= asked <= present:
        return refuse(request, 404, _("There is no such date."))
    dates, rows = days.of_month(asked), months.grid(member.group_id, asked)
    context = {
        "group": member.group,
        "member": member,
        "month": asked,
        "before": asked - timedelta(1) if asked > earliest else None,
        "after": dates[-1] + timedelta(1) if asked < present else None,
        "is_closed": months.is_closed(asked),
        "leaders": [row for row in rows if row.place == 1],
        "dates": dates,
        "today": today,
        "first_day": first_day(member.group, today),
        "rows": rows,
        "champions": months.champions(member.group_id),
    }
    return render(request, "groups/month.html", context)


@require_safe
@for_members
def record(request: HtmxRequest, member: Member, number: int) -> HttpResponse:
    if (player := find_member(member, number)) is None:
        raise Http404
    context = {"group": member.group, "member": member, "player": player}
    return render(request, "groups/record.html", context | {"records": months.records(player)})
