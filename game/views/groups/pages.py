"""A group's tables, and watching a member's game."""

from datetime import date, timedelta

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable
from freecell.formats.numbers import whole_number
from game import world
from game.coach import viewer
from game.coach.steps import course_of
from game.daily import days, publishing
from game.groups import monday_of, reactions, scores, standings
from game.models import Game, Group, Member, Reaction
from game.prepared import first, prepared
from game.races import lobbies
from game.table.table import title
from game.views.errors import error_page
from game.views.fragments import HtmxRequest, digest, render_page_or_part

from .access import find_member, for_members, refuse
from .joining import invitation_to

_A_DAY = timedelta(days=1)


@require_safe
@for_members
def group(request: HtmxRequest, member: Member) -> HttpResponse:
    """An open page asks again with what it has `seen`, and is left alone if nothing is new."""
    today = player_of(request).today
    day = _read_day(member.group, request.GET.get("day", "").strip() or today.isoformat(), today)
    if day is None:
        return refuse(request, 404, _("There is no such date."))
    context = _tables(member, day, today) | invitation_to(request, member.group)
    context["race"] = lobbies.open_to(member.group_id)
    seen = digest([member.group.name, context])
    if request.htmx and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    context |= {"group": member.group, "member": member, "seen": seen}
    context["reacting_to"] = whole_number(request.GET.get("react", ""))
    return render_page_or_part(request, "groups/group.html", "groups/_group.html", context)


@require_safe
@for_members
def watch(request: HtmxRequest, member: Member, number: int, day: str) -> HttpResponse:
    """The game is found by its player and day, so its id is never told."""
    player, asked = _member_and_day(request, member, number, day)
    if not scores.has_finished(member.profile_id, asked):
        why = _("Win your own game first, or give it up in its menu. Then you can watch theirs.")
        return error_page(request, 403, why)
    result = scores.result_among(scores.attempts_of(player.profile_id, asked, asked))
    if result is None or (game := first(_game(result.pk))) is None:
        raise Http404
    context = viewer.context(course_of(game), request.GET.get("step", ""))
    context |= {"group": member.group, "player": player, "result": result}
    return render(request, "groups/watch.html", context | {"title": title(game.start)})


@require_POST
@for_members
def react(request: HtmxRequest, member: Member, number: int, day: str) -> HttpResponse:
    """With no reaction named, the member's is taken back."""
    player, asked = _member_and_day(request, member, number, day)
    name = request.POST.get("reaction", "")
    if player == member or name not in ("", *Reaction.Kind.values):
        raise BadRequest("no such reaction")
    reactions.give(member, player, asked, Reaction.Kind(name) if name else None)
    query = {"day": asked.isoformat()} if asked != player_of(request).today else None
    return redirect(reverse("groups:group", args=[member.group.key], query=query))


def _member_and_day(
    request: HtmxRequest, reader: Member, number: int, day: str
) -> tuple[Member, date]:
    asked = _read_day(reader.group, day, player_of(request).today)
    player = find_member(reader, number)
    if asked is None or player is None or asked < player.since:
        raise Http404
    return player, asked


@prepared
def _game(pk: int) -> QuerySet[Game]:
    return Game.objects.filter(pk=pk)


def _read_day(group: Group, text: str, today: date) -> date | None:
    try:
        day = days.read_day(text)
    except Unreadable:
        return None
    return day if first_day(group, today) <= day <= world.latest_day() else None


def first_day(group: Group, today: date) -> date:
    return min(max(monday_of(group.made_on), days.FIRST_DAY), today)


def _tables(member: Member, day: date, today: date) -> dict[str, object]:
    monday, daily = monday_of(day), publishing.find(day)
    rows = standings.of_day(member.group_id, day)
    return {
        "day": day,
        "is_today": day == today,
        "before": day - _A_DAY if day > first_day(member.group, today) else None,
        "after": day + _A_DAY if day < today else None,
        "par": daily.par if daily else None,
        "rows": rows,
        "reactions": reactions.of_day(member.group_id, day),
        "may_play": day <= today,
        "is_still_open": world.earliest_day() <= day < today,
        "is_alone": day == today and len(rows) <= 1 and member.group.members.count() == 1,
        "may_watch": scores.has_finished(member.profile_id, day),
        "monday": monday,
        "is_this_week": monday == monday_of(today),
        "week": standings.of_week(member.group_id, monday),
        "past_weeks": standings.past_weeks(member.group_id, before=monday),
    }
