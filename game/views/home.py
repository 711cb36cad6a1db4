from datetime import date

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts_local import keys
from accounts_local.models import Profile
from accounts_local.players import player_of
from game.daily import summaries
from game.deals import choice
from game.deals.series import Series
from game.groups import standings
from game.models import Game
from game.models.starts import Start
from game.play import unfinished
from game.player_data import erasing
from game.prepared import prepared
from game.records import challenges
from game.text import words

from .choosing import for_sheet
from .fragments import HtmxRequest, render_page_or_part
from .unfinished import for_list

_IN_SIGHT = 3  # of the unfinished games besides Continue's; the rest have a page of their own
_AT_HAND = 10  # for the script, which fills the list again when one is given up


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the daily deal's card again at midnight."""
    card = {"today": summaries.of_today(player_of(request))}
    return render_page_or_part(
        request, "home.html", "daily/_card.html", card, for_page=lambda: _gather(request)
    )


def _unfinished(profile_id: int | None, today: date) -> tuple[Game | None, list[Game]]:
    """The game that Continue opens, and the latest of the others but for practice."""
    continued = unfinished.to_continue(profile_id, today)
    others = [game for game in _latest_unfinished(profile_id) if game != continued]
    return continued, others[: _AT_HAND - bool(continued)]


@prepared
def _latest_unfinished(profile_id: int | None) -> QuerySet[Game]:
    return unfinished.games(profile_id).filter(board="")[:_AT_HAND]


def _about_keys(profile_id: int | None, has_much: bool) -> str:
    """Home offers to `make` one once there is something to lose, and until then to `enter` one."""
    if profile_id and not _undecided(profile_id):
        return ""
    return "make" if has_much else "enter"


@prepared
def _undecided(profile_id: int) -> QuerySet[Profile, int]:
    """No row, if the player has made a key or declined one."""
    return keys.undecided(profile_id).values_list("pk", flat=True)


def _gather(request: HtmxRequest) -> dict[str, object]:
    profile_id, today = player_of(request).profile_id, player_of(request).today
    first, others = _unfinished(profile_id, today)
    series, wins = Series(profile_id), choice.first_wins(profile_id)
    places = standings.places(profile_id, today)
    is_beginner = not (wins or series.marks)
    upcoming = None if is_beginner else series.to_continue()
    is_begun = upcoming and first and first.start == Start(upcoming.deal)
    return {
        "is_beginner": is_beginner,
        "next": None if is_begun else upcoming,  # else Continue leads there
        "series": upcoming and series.for_script(),
        **for_sheet(request, wins),
        "choice_names": words.choice_names(),
        "continued": first,
        "answered": challenges.lately_answered(profile_id) if profile_id else None,
        "games": others[:_IN_SIGHT],
        "is_roomy": len(places) + len(others) < _IN_SIGHT,
        "in_sight": _IN_SIGHT,
        "has_more": len(others) > _IN_SIGHT,
        "has_unknown": len(others) >= _AT_HAND - 1,
        **for_list(request, [first, *others] if first else others),
        "key_offer": _about_keys(profile_id, bool(places) or len(wins) >= choice.EASY_WINS),
        "was_disconnected": not profile_id and erasing.was_disconnected(player_of(request)),
        "has_contact": bool(settings.CONTACT),
        "has_groups": settings.GROUPS,
        "places": places,
    }
