from django.conf import settings
from django.db.models import Exists, QuerySet
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts_local import keys
from accounts_local.models import Profile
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
from game.prepared import prepared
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
    card = {"today": summaries.of_today(player_of(request).profile_id)}
    return render_page_or_part(
        request, "home.html", "daily/_card.html", card, for_page=lambda: _gather(request)
    )


def bad_deal_number(request: HtmxRequest, typed: str, status: int) -> HttpResponse:
    def the_rest() -> dict[str, object]:
        return _gather(request) | {"today": summaries.of_today(player_of(request).profile_id)}

    context = {"typed": excerpt(typed, 40), "error": no_such_deal()}
    page, part = "home.html", "_choose_number.html"
    return render_page_or_part(request, page, part, context, status, the_rest)


def _unfinished(profile_id: int | None) -> tuple[Game | None, list[Game]]:
    """The game that Continue opens, and the latest of the others but for practice."""
    continued = unfinished.to_continue(profile_id)
    others = [game for game in _latest_unfinished(profile_id) if game != continued]
    return continued, others[: _AT_HAND - bool(continued)]


@prepared
def _latest_unfinished(profile_id: int | None) -> QuerySet[Game]:
    return unfinished.games(profile_id).filter(board="")[:_AT_HAND]


def _about_keys(profile_id: int | None) -> str:
    """Home offers to `make` one once there is something to lose, and until then to `enter` one."""
    if profile_id is None:
        return "enter"
    found = _has_much_and_no_key(profile_id)
    return "" if not found else "make" if found[0] else "enter"


@prepared
def _has_much_and_no_key(profile_id: int) -> QuerySet[Profile, bool]:
    """No row, if the player has made a key or declined one."""
    wins = history.past(profile_id, 0).filter(outcome=Outcome.WON)[_WINS_TO_KEEP - 1 :]
    has_much = Exists(Member.objects.filter(profile=profile_id)) | Exists(wins)
    return keys.undecided(profile_id).annotate(much=has_much).values_list("much", flat=True)


@prepared
def _any_win(profile_id: int) -> QuerySet[Game, int]:
    return history.past(profile_id, 0).filter(outcome=Outcome.WON).values_list("pk", flat=True)[:1]


def _gather(request: HtmxRequest) -> dict[str, object]:
    profile_id = player_of(request).profile_id
    first, others = _unfinished(profile_id)
    series = Series(profile_id)
    # A win with fewer cells is not on the map, and is rare enough to be looked for last.
    is_beginner = not (series.marks or series.played.won or (profile_id and _any_win(profile_id)))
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
        "key_offer": _about_keys(profile_id),
        "was_disconnected": not profile_id and erasing.was_disconnected(player_of(request)),
        "has_contact": bool(settings.CONTACT),
        "has_groups": settings.GROUPS,
        "places": standings.places(profile_id, days.today()),
    }
