"""The pages of statistics and achievements."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.formats import events
from game import records
from game.play import store
from game.records import achievements as badges
from game.records import chart, history, labels
from game.records.ledger import MAIN_GROUPS, Ledger

from .fragments import HtmxRequest, render_page_or_part


@require_safe
@never_cache
def statistics(request: HtmxRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    ledger = records.read(profile_id)
    latest = history.latest(profile_id, ledger.cut_off)
    fewer_cells = sorted(set(ledger.groups) - set(MAIN_GROUPS), reverse=True)
    context = {
        "main": _table(ledger, MAIN_GROUPS),
        "fewer_cells": fewer_cells and _table(ledger, fewer_cells),
        "chart": chart.draw(latest.games),
        "past": _page_asked_for(request, profile_id, ledger.cut_off) or latest,
    }
    return render_page_or_part(request, "records/statistics.html", "records/_past.html", context)


@require_safe
@never_cache
def achievements(request: HttpRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    progress = badges.progress_of(profile_id, records.read(profile_id).career)
    context = {"achievements": progress, "earned": sum(each.earned for each in progress)}
    return render(request, "records/achievements.html", context)


def _page_asked_for(
    request: HttpRequest, profile_id: int | None, cut_off: int
) -> history.Page | None:
    """`?before=` or `?after=` names a game. A link to one that has gone leads to the latest."""
    for name, page in (("before", history.before), ("after", history.after)):
        uid = request.GET.get(name, "")
        if events.is_id(uid) and (game := store.find(profile_id, uid)) and game.counts:
            return page(game, cut_off)
    return None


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
