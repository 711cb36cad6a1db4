from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.numbers import read_deal_number
from game.daily import days, summaries
from game.groups import standings
from game.play import slots

from .fragments import HtmxRequest, go_to, render_page_or_part

_IN_SIGHT = 5  # of the unfinished games; the rest are a tap away


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the daily deal's card again at midnight."""
    return render_page_or_part(request, "home.html", "daily/_card.html", _gather(request))


@require_safe
def choose_number(request: HtmxRequest) -> HttpResponse:
    typed = request.GET.get("number", "")
    try:
        return go_to(request, reverse("deal", args=[read_deal_number(typed)]))
    except Unreadable:
        return bad_deal_number(request, typed, status=400)


def bad_deal_number(request: HtmxRequest, typed: str, status: int) -> HttpResponse:
    error = _("There is no such deal. Choose a number from 1 to 1,000,000.")
    context = _gather(request) | {"typed": excerpt(typed, 40), "error": error}
    return render_page_or_part(request, "home.html", "_choose_number.html", context, status)


def _gather(request: HtmxRequest) -> dict[str, object]:
    profile_id = player_of(request).profile_id
    games = list(slots.unfinished(profile_id).defer("done", "undone", "plan"))
    return {
        "games": games[:_IN_SIGHT],
        "more_games": games[_IN_SIGHT:],
        "today": summaries.of_today(profile_id),
        "has_groups": settings.GROUPS,
        "places": standings.places(profile_id, days.today()),
    }
