from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.numbers import read_deal_number
from game.play import slots

_IN_SIGHT = 5  # of the unfinished games; the rest are a tap away


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _render(request)


@require_safe
def choose_number(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("number", "")
    try:
        return redirect("deal", read_deal_number(typed))
    except Unreadable:
        return bad_deal_number(request, typed, status=400)


def bad_deal_number(request: HttpRequest, typed: str, status: int) -> HttpResponse:
    error = _("There is no such deal. Choose a number from 1 to 1,000,000.")
    return _render(request, status, typed=excerpt(typed, 40), error=error)


def _render(request: HttpRequest, status: int = 200, **context: str) -> HttpResponse:
    unfinished = slots.unfinished(player_of(request).profile_id).defer("done", "undone", "plan")
    games = list(unfinished)
    listed = {"games": games[:_IN_SIGHT], "more_games": games[_IN_SIGHT:]}
    return render(request, "home.html", {**listed, **context}, status=status)
