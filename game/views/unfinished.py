"""All of a player's unfinished games, of which Home lists a few."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.formats import events
from game.models import Game
from game.offline import shell
from game.play import unfinished
from game.text import words

_PAGE = 20


@require_safe
def every_game(request: HttpRequest) -> HttpResponse:
    games = unfinished.games(player_of(request).profile_id).filter(board="")
    page = Paginator(games, _PAGE).get_page(request.GET.get("page"))
    return render(request, "unfinished.html", {"games": page, **for_list(request, page)})


def for_list(request: HttpRequest, games: Iterable[Game]) -> dict[str, object]:
    """What the rows' forms need, and what static/js/offline/unfinished.js does."""
    latest_first = sorted(games, key=lambda game: (game.played_at, game.pk), reverse=True)
    stored = [shell.stored(game, player_of(request)) for game in latest_first]
    names = words.for_titles() | {"cells": words.choice_names()["cells"]}
    return {"event_id": events.new_id(), "listed": {"games": stored, "words": names}}
