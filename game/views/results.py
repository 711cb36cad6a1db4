"""The page of a finished game."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from freecell.engine.log import Outcome
from game.daily import crowns, months
from game.deals import choice
from game.deals.series import Series
from game.models import Answer, Game
from game.play import advice
from game.prepared import prepared
from game.records import challenges, sharing
from game.records.results import Result
from game.table import boxes
from game.table.table import past_title

from .fragments import HtmxRequest, render_page_or_part, signed
from .reviews import finished_game


@require_safe
@ensure_csrf_cookie  # a won day's address leads here, and the outbox asks it for the cookie
def result(request: HtmxRequest, uid: str) -> HttpResponse:
    """htmx asks for a notice of a game that was given up, to show on the next table."""
    game = finished_game(request, uid)
    context = {"game": game, "again_url": game.again_url, **_challenge(request, game)}
    if not request.htmx:
        context |= _page(request, game)
    return render_page_or_part(request, "results/page.html", "results/_notice.html", context)


@require_POST
def find_par(request: HtmxRequest, uid: str) -> HttpResponse:
    """The search takes ten times as long as the page, so the page asks for it afterwards."""
    game = finished_game(request, uid)
    if game.is_won:
        advice.find_par(game)
    if not request.htmx:
        return redirect("result", uid)
    return signed(render(request, "results/page.html", {"game": game, **_page(request, game)}))


@require_POST
def answer(request: HtmxRequest, uid: str) -> HttpResponse:
    """A game that was over before a challenge's link was opened answers it. The page that says so
    sends this, or with no script has a button for it."""
    game, token = finished_game(request, uid), request.POST.get("challenge", "")
    if game.counts:
        challenges.answer(game, token)
    if request.htmx:
        return signed(HttpResponse())
    return redirect(reverse("result", args=[uid], query={"challenge": token}, fragment="challenge"))


def _page(request: HtmxRequest, game: Game) -> dict[str, object]:
    found = Result(game)
    first_win = crowns.first_win(game.profile_id, game.day) if game.day else None
    return {
        **boxes.about(found),
        **boxes.in_series(game.start, Series(game.profile_id)),
        "pose": _pose(found),
        "title": past_title(game),
        "new_url": choice.of(request).url_after(game.start),
        "lacks_par": game.is_won and game.deal and game.par is None and not found.par,
        "over_par": max(game.moves - found.par, 0) if found.par else 0,
        "under_par": max(found.par - game.moves, 0) if found.par else 0,
        "stretches": [] if game.outcome == Outcome.GIVEN_UP else found.stretches,
        "first_win": first_win if first_win != game else None,
        "bests": _bests_elsewhere(found),
        "answers": challenges.answers(game) if game.share_token and _any_answer(game.pk) else [],
        "share_text": found.shared_text,
        "share_url": request.build_absolute_uri(sharing.path(game)),
        "is_sharing": request.GET.get("box") == "share",
    }


def _bests_elsewhere(result: Result) -> dict[str, int]:
    """The player's fewest moves and best time on a day's deal, where another game holds them."""
    game, day = result.game, result.daily.get("day")
    if not (isinstance(day, months.Day) and day.crown):
        return {}
    bests = {"moves": day.crown.best_moves, "time": day.crown.best_time}
    own = {"moves": game.moves, "time": game.clock} if game.is_won and not game.shown else {}
    return {figure: best for figure, best in bests.items() if best and best != own.get(figure)}


def _pose(result: Result) -> str:
    """Felix's."""
    if not result.game.is_won:
        return "stuck"
    if result.daily.get("streak"):
        return "daily"
    return "record" if result.news.get("records") else "cheer"


@prepared
def _any_answer(game_id: int) -> QuerySet[Answer, int]:
    """Few games have one, and this is far cheaper than listing them."""
    return Answer.objects.filter(challenge=game_id).values_list("pk", flat=True)[:1]


def _challenge(request: HtmxRequest, game: Game) -> dict[str, object]:
    """The one that the game answered, or else one whose link was opened after the day was won."""
    token = request.GET.get("challenge", game.rival)
    found = challenges.against(game, token) if token or "challenge" in request.GET else {}
    if not found.get("comparison"):
        return found
    given = Answer.objects.filter(game=game, challenge__share_token=token)
    return found | {
        "challenge": token if token != game.rival else "",
        "is_unsent": token != game.rival and game.counts and not given.exists(),
        "again_url": game.start.url_to_play(challenge=token),
    }
