from django.conf import settings
from django.db.models import Exists, Q, Subquery
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts_local import keys
from accounts_local.players import player_of
from freecell.engine.errors import excerpt
from freecell.engine.log import Outcome
from game.daily import days, summaries
from game.deals import choice
from game.deals.series import Series
from game.groups import standings
from game.models import Game, Member
from game.models.starts import Start
from game.play import unfinished
from game.player_data import erasing
from game.records import history
from game.text import words

from .deals import no_such_deal
from .fragments import HtmxRequest, render_page_or_part
from .unfinished import for_list

_IN_SIGHT = 4  # of the unfinished games besides Continue's; the rest have a page of their own
_AT_HAND = 10  # for the script, which fills the list again when one is given up
_WINS_TO_KEEP = 3  # after so many, a recovery key is offered


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the daily deal's card again at midnight."""
    return render_page_or_part(request, "home.html", "daily/_card.html", _gather(request))


def bad_deal_number(request: HtmxRequest, typed: str, status: int) -> HttpResponse:
    context = _gather(request) | {"typed": excerpt(typed, 40), "error": no_such_deal()}
    return render_page_or_part(request, "home.html", "_choose_number.html", context, status)


def _unfinished(profile_id: int | None) -> tuple[Game | None, list[Game]]:
    """The game that Continue opens, and the latest of the others but for practice, in one query."""
    is_next = Q(pk=Subquery(unfinished.to_continue(profile_id).values("pk")[:1]))
    found = unfinished.games(profile_id).filter(is_next | Q(board="")).annotate(is_next=is_next)
    games = list(found.order_by("-is_next", "-played_at", "-pk")[:_AT_HAND])
    return (games[0], [*games[1:]]) if games and games[0].is_next else (None, [*games])


def _about_keys(profile_id: int | None) -> str:
    """Home offers to `make` one once there is something to lose, and until then to `enter` one."""
    if profile_id is None:
        return "enter"
    wins = history.past(profile_id, 0).filter(outcome=Outcome.WON)[_WINS_TO_KEEP - 1 :]
    has_much = Exists(Member.objects.filter(profile=profile_id)) | Exists(wins)
    found = (
        keys.undecided(profile_id).annotate(much=has_much).values_list("much", flat=True).first()
    )
    return "" if found is None else "make" if found else "enter"


def _gather(request: HtmxRequest) -> dict[str, object]:
    profile_id = player_of(request).profile_id
    first, others = _unfinished(profile_id)
    series = Series(profile_id)
    # A win with fewer cells is not on the map, and is rare enough to be looked for last.
    wins = history.past(profile_id, 0).filter(outcome=Outcome.WON)
    is_beginner = not (series.marks or series.played.won or (profile_id and wins.exists()))
    upcoming = None if is_beginner else series.to_continue()
    is_begun = upcoming and first and first.start == Start(upcoming.deal)
    return {
        "is_beginner": is_beginner,
        "next": None if is_begun else upcoming,  # else Continue leads there
        "series": upcoming and series.for_script(),
        "choice": choice.of(request),
        "choice_names": words.choice_names(),
        "continued": first,
        "games": others[:_IN_SIGHT],
        "in_sight": _IN_SIGHT,
        "has_more": len(others) > _IN_SIGHT,
        "has_unknown": len(others) >= _AT_HAND - 1,
        **for_list(request, [first, *others] if first else others),
        "today": summaries.of_today(profile_id),
        "key_offer": _about_keys(profile_id),
        "was_disconnected": erasing.was_disconnected(player_of(request)),
        "has_contact": bool(settings.CONTACT),
        "has_groups": settings.GROUPS,
        "places": standings.places(profile_id, days.today()),
    }
