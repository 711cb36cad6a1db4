"""A group's tables, and watching a member's game."""

import hashlib
from datetime import date, timedelta
from functools import lru_cache

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local import codes
from freecell.engine.errors import Unreadable
from game.coach import viewer
from game.coach.steps import course_of
from game.daily import days, publishing
from game.groups import monday_of, scores, standings
from game.models import Game, Group, Member
from game.prepared import first, prepared
from game.table.table import title
from game.views.errors import error_page
from game.views.fragments import HtmxRequest, render_page_or_part
from game.views.qr_codes import qr_code

from .access import for_members, refuse

_A_DAY = timedelta(days=1)
_TOO_BIG = 2**63  # for the database to compare with an id
_kept_qr_code = lru_cache(maxsize=128)(qr_code)  # drawing one costs more than the rest of the page


@require_safe
@for_members
def group(request: HtmxRequest, member: Member) -> HttpResponse:
    """An open page asks again with what it has `seen`, and is left alone if nothing is new."""
    day = _read_day(member.group, request.GET.get("day", "").strip() or days.today().isoformat())
    if day is None:
        return refuse(request, 404, _("There is no such date."))
    context = _tables(member, day) | _invitation(request, member.group)
    seen = hashlib.sha256(repr([member.group.name, context]).encode()).hexdigest()[:16]
    if request.htmx and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    context |= {"group": member.group, "member": member, "seen": seen}
    return render_page_or_part(request, "groups/group.html", "groups/_group.html", context)


@require_safe
@for_members
def watch(request: HtmxRequest, member: Member, number: int, day: str) -> HttpResponse:
    """The game is found by its player and day, so its id is never told."""
    asked = _read_day(member.group, day)
    player = first(_member(member.group_id, number, asked)) if asked and number < _TOO_BIG else None
    if asked is None or player is None:
        raise Http404
    if not scores.has_finished(member.profile_id, asked):
        why = _("Win your own game first, or give it up in its menu. Then you can watch theirs.")
        return error_page(request, 403, why)
    result = scores.result_among(scores.attempts_of(player.profile_id, asked, asked))
    if result is None or (game := first(_game(result.pk))) is None:
        raise Http404
    context = viewer.context(course_of(game), request.GET.get("step", ""))
    context |= {"group": member.group, "player": player, "result": result}
    return render(request, "groups/watch.html", context | {"title": title(game.start)})


@prepared
def _member(group_id: int, number: int, day: date) -> QuerySet[Member]:
    return Member.objects.filter(group=group_id, pk=number, since__lte=day)


@prepared
def _game(pk: int) -> QuerySet[Game]:
    return Game.objects.filter(pk=pk)


def _read_day(group: Group, text: str) -> date | None:
    try:
        day = days.read_day(text)
    except Unreadable:
        return None
    return day if _first_day(group) <= day <= days.today() else None


def _first_day(group: Group) -> date:
    return min(max(monday_of(group.made_on), days.FIRST_DAY), days.today())


def _tables(member: Member, day: date) -> dict[str, object]:
    today, monday, daily = days.today(), monday_of(day), publishing.find(day)
    rows = standings.of_day(member.group_id, day)
    return {
        "day": day,
        "is_today": day == today,
        "before": day - _A_DAY if day > _first_day(member.group) else None,
        "after": day + _A_DAY if day < today else None,
        "par": daily.par if daily else None,
        "rows": rows,
        "is_alone": day == today and len(rows) == 1,
        "may_watch": scores.has_finished(member.profile_id, day),
        "monday": monday,
        "is_this_week": monday == monday_of(today),
        "week": standings.of_week(member.group_id, monday),
        "past_weeks": standings.past_weeks(member.group_id, before=monday),
    }


def _invitation(request: HtmxRequest, group: Group) -> dict[str, object]:
    link = request.build_absolute_uri(reverse("groups:invitation", args=[group.token]))
    return {"link": link, "qr_code": _kept_qr_code(link), "code": codes.grouped(group.code)}
