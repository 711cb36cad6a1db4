from django.conf import settings
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import excerpt
from freecell.engine.log import Outcome
from game.daily import days, summaries
from game.deals import choice
from game.deals.series import Series
from game.groups import standings
from game.models.starts import Start
from game.play import slots
from game.records import history
from game.text import words

from .deals import no_such_deal
from .fragments import HtmxRequest, render_page_or_part

_IN_SIGHT = 5  # of the unfinished games; the rest are a tap away


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the daily deal's card again at midnight."""
    return render_page_or_part(request, "home.html", "daily/_card.html", _gather(request))


def bad_deal_number(request: HtmxRequest, typed: str, status: int) -> HttpResponse:
    context = _gather(request) | {"typed": excerpt(typed, 40), "error": no_such_deal()}
    return render_page_or_part(request, "home.html", "_choose_number.html", context, status)


def _gather(request: HtmxRequest) -> dict[str, object]:
    profile_id = player_of(request).profile_id
    games = list(slots.unfinished(profile_id).defer("done", "undone", "plan"))
    series = Series(profile_id)
    # A win with fewer cells is not on the map, and is rare enough to be looked for last.
    wins = history.past(profile_id, 0).filter(outcome=Outcome.WON)
    is_beginner = not (series.marks or series.played.won or (profile_id and wins.exists()))
    upcoming = None if is_beginner else series.to_continue()
    is_begun = upcoming and games and games[0].start == Start(upcoming.deal)
    return {
        "is_beginner": is_beginner,
        "next": None if is_begun else upcoming,  # else Continue leads there
        "series": upcoming and series.for_script(),
        "choice": choice.of(request),
        "choice_names": words.choice_names(),
        "games": games[:_IN_SIGHT],
        "more_games": games[_IN_SIGHT:],
        "today": summaries.of_today(profile_id),
        "has_contact": bool(settings.CONTACT),
        "has_groups": settings.GROUPS,
        "places": standings.places(profile_id, days.today()),
    }
