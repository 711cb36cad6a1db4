"""Looking back at a finished game: the player's own, or a friend's in a challenge."""

import re
from typing import cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from game.coach import report, reviews, viewer
from game.coach.steps import course_of
from game.limits.searches import solver_permit
from game.models import Game
from game.play import store
from game.records import challenges
from game.table.table import past_title, title

from .errors import error_page
from .fragments import HtmxRequest, asks_then_acts, signed

_SLICES_BY_BUTTON = 8  # with no script to ask again, one press does for most games


@asks_then_acts
def review(request: HtmxRequest, uid: str) -> HttpResponse:
    """A GET shows what is known so far, and each POST works out a little more."""
    game = finished_game(request, uid)
    analysis = reviews.load(game)
    step = request.POST.get("step") or request.GET.get("step", "")
    deal = game.told_start.deal
    if request.method != "POST":
        context = report.context(analysis, step, deal) | {"game": game, "title": past_title(game)}
        context["is_revealed"] = "reveal" in request.GET
        context |= viewer.context(analysis.course, step, opening=cast("int", context["opening"]))
        return render(request, "coach/review.html", context)
    if not analysis.is_complete:
        with solver_permit():
            reviews.advance(game, analysis, 1 if request.htmx else _SLICES_BY_BUTTON)
    if request.htmx:
        findings = report.context(analysis, step, deal)
        return signed(render(request, "coach/_findings.html", findings))
    at = viewer.frame_number(analysis.course, step)
    return redirect(reverse("review", args=[uid], query={"step": at + 1} if step else None))


@require_safe
def watch(request: HttpRequest, uid: str) -> HttpResponse:
    """A challenge or an answer to one. It is reached through the player's own finished game, so
    the friend's id is never told."""
    game = finished_game(request, uid)
    rival = _friends_game(request, game)
    if rival is None:
        return error_page(request, 404, _("This challenge is no longer available."))
    context = viewer.context(course_of(rival), request.GET.get("step", ""))
    context |= {"game": game, "title": title(game.start)}
    context["comparison"] = challenges.comparison(game, rival)
    return render(request, "coach/watch.html", context)


def _friends_game(request: HttpRequest, game: Game) -> Game | None:
    if re.fullmatch(r"[0-9]{1,18}", number := request.GET.get("answer", "")):
        answer = game.answers.standing().filter(pk=number).select_related("game").first()
        return answer.game if answer else None
    token = request.GET.get("challenge") or game.rival
    if not (token and game.has_begun):  # with no move made, a clean win could still follow
        raise Http404
    rival = challenges.find(token, game.start)
    return rival if rival and rival.profile_id != game.profile_id else None


def finished_game(request: HttpRequest, uid: str) -> Game:
    game = store.find(player_of(request).profile_id, uid)
    if game is None or not game.is_over:
        raise Http404
    return game
