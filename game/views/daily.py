"""The daily deal's table, and the calendar."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable
from game import world
from game.daily import crowns, days, months, publishing, seasons, summaries, weeks
from game.models import DailyDeal, Game
from game.models.starts import Start
from game.offline import held_days
from game.play import unfinished
from game.prepared import first
from game.text import local

from .fragments import HtmxRequest, render_page_or_part
from .tables import named_game, open_table

# What "Restart" and the table's own forms put in its address.
_FOR_A_TABLE = {"again", "game", "card", "slot", "box"}


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    return day(request, player_of(request).today.isoformat())


@require_safe
def day(request: HttpRequest, day: str) -> HttpResponse:
    try:
        asked = days.read_day(day)
    except Unreadable:
        return _not_a_date(request)
    if closed := _why_closed(asked, world.latest_day()):
        return _no_such_day(request, closed)
    if day != asked.isoformat():
        return redirect(reverse("day", args=[asked.isoformat()], query=request.GET))
    start = _start(request, publishing.on_demand(asked))
    if won := _result_to_open(request, start):
        challenge = {"challenge": request.GET["challenge"]} if "challenge" in request.GET else None
        return redirect(reverse("result", args=[won.uid], query=challenge))
    return open_table(request, start)


def _result_to_open(request: HttpRequest, start: Start) -> Game | None:
    """A day that is won opens on its result, unless it is being played again."""
    assert start.day
    profile_id = player_of(request).profile_id
    won = None if _FOR_A_TABLE & request.GET.keys() else crowns.first_win(profile_id, start.day)
    figure = request.GET.get("result")
    if won and figure in ("moves", "time"):
        return crowns.best_win(profile_id, start.day, figure) or won
    if won is None or figure is not None:
        return won
    replays = unfinished.of_day(profile_id, start.day)
    if token := request.GET.get("challenge"):
        replays = [game for game in replays if game.rival == token]  # else the win is the answer
    is_replaced = won.deal != start.deal  # so the day's deal is still to be won
    return None if is_replaced or replays else won


def _start(request: HttpRequest, daily: DailyDeal) -> Start:
    """A game that was begun offline keeps its deal, though the day may have another by now."""
    start = Start(daily.deal, day=daily.day)
    if not daily.held:
        return start
    profile_id = player_of(request).profile_id
    own = named_game(request) or first(unfinished.of_day(profile_id, daily.day))
    return own.start if own and own.day == daily.day else start


@require_safe
def calendar(request: HtmxRequest) -> HttpResponse:
    if "held" in request.GET:
        return _held_calendar(request)
    now, typed = player_of(request).today, request.GET.get("month", "")
    try:
        first = days.read_month(typed) if typed.strip() else now.replace(day=1)
    except Unreadable:
        return _not_a_date(request)
    if closed := _why_closed(first, now):
        return _no_such_day(request, closed)
    start = _first_weekday(request)
    is_young = first == now.replace(day=1) and months.is_young(now)
    dates = months.recent_weeks(now, start) if is_young else days.of_month(first)
    shown = months.days_of(player_of(request).profile_id, dates, now)
    context = _around_months(request, shown) | {"month": _month(shown, start, now)}
    return render_page_or_part(request, "daily/calendar.html", "daily/_month.html", context)


def _held_calendar(request: HttpRequest) -> HttpResponse:
    """For the service worker: every month that its device holds days of, and what the coming days
    show in place of a young one."""
    now = player_of(request).today
    held, start = held_days.span(now), _first_weekday(request)
    first, last = held[0].replace(day=1), days.of_month(held[-1])[-1]
    dates = days.span(first, (last - first).days + 1)
    shown = months.days_of(player_of(request).profile_id, dates, held[-1])

    def month(run: Sequence[date]) -> dict[str, object]:
        at = (run[0] - first).days
        return _month(shown[at : at + len(run)], start, held[-1])

    recent: dict[tuple[date, ...], list[date]] = {}
    for day in days.span(now, held_days.AHEAD + 1):
        if months.is_young(day):
            recent.setdefault(tuple(months.recent_weeks(day, start)), []).append(day)
    context = _around_months(request, shown) | {
        "months": [month(days.of_month(day)) for day in dates if day.day == 1],
        "recent": [(month(run), shown_on) for run, shown_on in recent.items()],
    }
    return render(request, "offline/calendar.html", context)


def _first_weekday(request: HttpRequest) -> int:
    return weeks.first_weekday(request.headers.get("Accept-Language", ""))


def _around_months(request: HttpRequest, shown: list[months.Day]) -> dict[str, Any]:
    player = player_of(request)
    now, crowned = player.today, summaries.won_days(player.profile_id)
    listed = next((day for day in shown if day.date == now), None)
    season = listed.season if listed else seasons.slug_of(now, seasons.current())
    return {
        "today": now,
        "todays": months.Square(now, True, now in crowned, season),
        "weekdays": local.weekdays(_first_weekday(request)),
        "streak": crowns.streak_in(crowned, now),
        "longest": crowns.longest_in(crowned),
        "crowns": summaries.for_script(crowned, now),
        "ends": days.end_of(now, player.zone),
        "trophies": months.trophies(crowned),
    }


def _month(shown: list[months.Day], first_weekday: int, last_open: date) -> dict[str, object]:
    """The days may begin in the month before."""
    dates = days.of_month(shown[-1].date)
    before, after = dates[0] - timedelta(days=1), dates[-1] + timedelta(days=1)
    return {
        "first": dates[0],
        "name": local.months(shown[0].date.replace(day=1), dates[0]),
        "before": before if before >= days.FIRST_DAY else None,
        "after": after if after <= last_open else None,
        "weeks": months.weeks(shown, first_weekday),
    }


def _why_closed(day: date, last: date) -> str:
    if day < days.FIRST_DAY:
        return _("The first daily deal is on %(date)s.") % {"date": local.day(days.FIRST_DAY)}
    if day > last:
        return _("That day has not come yet.")
    return ""


def _not_a_date(request: HttpRequest) -> HttpResponse:
    return _no_such_day(request, _("There is no such date."))


def _no_such_day(request: HttpRequest, message: str) -> HttpResponse:
    return render(request, "error.html", {"message": message, "way_on": "calendar"}, status=404)
