"""The pages of statistics and achievements."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats import events
from freecell.formats.numbers import read_deal_number
from game.limits.searches import solver_permit
from game.models import Game
from game.play import advice, ratings, store
from game.records import achievements as badges
from game.records import history, labels, totals, trend
from game.records.ledger import MAIN_GROUPS, Ledger, Tally
from game.text.difficulties import DIFFICULTY_NAMES
from game.train import strict

from .choosing import no_such_deal
from .fragments import HtmxRequest, render_page_or_part, signed

_PARS_AT_ONCE = 5
# The page asks for ratings until it has them all, unless there are more to come than this. Those
# would use up the searches that the player needs for hints, so they are left to the upkeep.
_MOST_RATINGS_IN_A_ROW = 200
_LEADING = ("won", "rate", "streak", "best_time")
_STRICT = (("streak", "longest"), ("played", "won", "rate", "best_time", "fewest_moves"))


@require_safe
def statistics(request: HtmxRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    ledger = totals.read(profile_id)
    latest = history.latest(profile_id, ledger.cut_off)
    context = _past(request, ledger.cut_off, latest)
    status = 400 if "search_error" in context else 200
    page, part = "records/statistics.html", "records/_past.html"
    return render_page_or_part(
        request, page, part, context, status, lambda: _figures(profile_id, ledger)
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


@require_POST
def rate_games(request: HtmxRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    rated = ratings.rate_some(profile_id) if profile_id else 0
    if not request.htmx:
        return redirect(reverse("statistics", fragment="difficulty"))
    ledger = totals.read(profile_id)
    pauses = not rated or ledger.unrated > _MOST_RATINGS_IN_A_ROW
    context = _by_difficulty(ledger) | {"pauses": pauses}
    return signed(render(request, "records/_difficulty.html", context))


@require_safe
def achievements(request: HttpRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    progress = badges.progress_of(profile_id, totals.read(profile_id).career)
    context = {"achievements": progress, "earned": sum(each.earned for each in progress)}
    return render(request, "records/achievements.html", context)


def _figures(profile_id: int | None, ledger: Ledger) -> dict[str, object]:
    names = {figure: escape(name) for figure, name in labels.figures().items()}
    leading = {figure: names[figure] for figure in _LEADING}
    rest = {figure: name for figure, name in names.items() if figure not in leading}
    main = [
        (
            group,
            labels.group(group),
            *(_listed(ledger.tally(group), group, some) for some in (leading, rest)),
        )
        for group in MAIN_GROUPS
    ]
    fewer_cells = [
        (labels.group(group), _listed(ledger.tally(group), group, names))
        for group in sorted(set(ledger.groups) - set(MAIN_GROUPS), reverse=True)
    ]
    return {
        "main": main,
        "fewer_cells": fewer_cells,
        "strict_figures": strict_figures(strict.tally(profile_id)),
        **_by_difficulty(ledger),
        **_trend(trend.wins(profile_id, ledger.cut_off)),
    }


def strict_figures(tally: Tally) -> list[SafeString]:
    """The streaks, and the rest. Nothing until a strict game has ended."""
    names = labels.figures()
    parts = [{figure: escape(names[figure]) for figure in some} for some in _STRICT]
    return [_listed(tally, "strict", part) for part in parts] if tally.played else []


def _listed(tally: Tally, group: str, names: dict[str, SafeString]) -> SafeString:
    """The inside of a `<dl>`, over which a template's loop takes several times as long."""
    items = (
        f'<div><dt>{name}</dt><dd data-stat="{group}.{figure.replace("_", "-")}">'
        f"{labels.written(figure, getattr(tally, figure))}</dd></div>"
        for figure, name in names.items()
    )
    return SafeString("".join(items))


def _by_difficulty(ledger: Ledger) -> dict[str, object]:
    tallies = {difficulty: ledger.at(difficulty) for difficulty in DIFFICULTY_NAMES}
    rows = [
        (difficulty.value, DIFFICULTY_NAMES[difficulty], tally, labels.written("rate", tally.rate))
        for difficulty, tally in tallies.items()
    ]
    return {"difficulties": rows if ledger.tally("all").played else [], "unrated": ledger.unrated}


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
