"""The pages of statistics and achievements."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats import events
from freecell.formats.numbers import read_deal_number
from game.limits.searches import solver_permit
from game.models import Game
from game.play import advice, store
from game.records import achievements as badges
from game.records import chart, history, labels, totals, trend
from game.records.ledger import MAIN_GROUPS, Ledger

from .choosing import no_such_deal
from .fragments import HtmxRequest, render_page_or_part, signed

_PARS_AT_ONCE = 5


@require_safe
def statistics(request: HtmxRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    ledger = totals.read(profile_id)
    latest = history.latest(profile_id, ledger.cut_off)
    context = _past(request, ledger.cut_off, latest)
    status = 400 if "search_error" in context else 200
    page, part = "records/statistics.html", "records/_past.html"
    return render_page_or_part(
        request, page, part, context, status, lambda: _figures(profile_id, ledger, latest)
    )


@require_POST
def find_pars(request: HtmxRequest) -> HttpResponse:
    """A win's par is found by its browser, so the server finds it only for the trend."""
    profile_id = player_of(request).profile_id
    wins = trend.wins(profile_id, totals.cut_off(profile_id) if profile_id else 0)
    wanting = [game for game in reversed(wins) if game.par is None]
    with solver_permit():
        for game in wanting[: _PARS_AT_ONCE if request.htmx else None]:
            advice.find_par(game)
    if not request.htmx:
        return redirect(reverse("statistics", fragment="trend"))
    return signed(render(request, "records/_trend.html", _trend(wins)))


@require_safe
def achievements(request: HttpRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    progress = badges.progress_of(profile_id, totals.read(profile_id).career)
    context = {"achievements": progress, "earned": sum(each.earned for each in progress)}
    return render(request, "records/achievements.html", context)


def _figures(profile_id: int | None, ledger: Ledger, latest: history.Page) -> dict[str, object]:
    fewer_cells = sorted(set(ledger.groups) - set(MAIN_GROUPS), reverse=True)
    return {
        "main": _table(ledger, MAIN_GROUPS),
        "fewer_cells": fewer_cells and _table(ledger, fewer_cells),
        "chart": chart.draw(latest.games),
        **_trend(trend.wins(profile_id, ledger.cut_off)),
    }


def _trend(wins: list[Game]) -> dict[str, object]:
    lacks_pars = len(wins) > 1 and any(game.par is None for game in wins)
    return {"trend": trend.draw(wins), "lacks_pars": lacks_pars}


def _past(request: HttpRequest, cut_off: int, latest: history.Page) -> dict[str, object]:
    """`?deal=` searches. `?before=` or `?after=` names a game, and one that has gone is ignored."""
    profile_id, typed = player_of(request).profile_id, request.GET.get("deal", "").strip()
    context = {"has_past": bool(latest.games or typed), "searched": excerpt(typed, 40)}
    try:
        deal = read_deal_number(typed) if typed else None
    except Unreadable:
        return context | {"search_error": no_such_deal()}
    for name, page in (("before", history.before), ("after", history.after)):
        uid = request.GET.get(name, "")
        if events.is_id(uid) and (game := store.find(profile_id, uid)) and game.counts:
            return context | {"past": page(game, cut_off, deal), "deal": deal}
    found = history.latest(profile_id, cut_off, deal) if deal else latest
    return context | {"past": found, "deal": deal}


def _table(ledger: Ledger, groups: Sequence[str]) -> dict[str, object]:
    """A column for each group and a row for each figure. A cell is its `data-stat` and its text."""

    def cell(group: str, figure: str) -> tuple[str, str]:
        value = getattr(ledger.tally(group), figure)
        return f"{group}.{figure.replace('_', '-')}", labels.written(figure, value)

    rows = [
        (name, [cell(group, figure) for group in groups])
        for figure, name in labels.figures().items()
    ]
    return {"columns": [labels.group(group) for group in groups], "rows": rows}
