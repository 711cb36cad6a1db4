"""A race's table, and its strip of rivals."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from game.models import Racer
from game.models.races import race_url
from game.models.starts import Start
from game.play import unfinished
from game.races import rounds, strip
from game.views.fragments import HtmxRequest, digest, signed
from game.views.tables import named_game, open_table

from .access import for_racers


@require_safe
def table(request: HttpRequest, number: str) -> HttpResponse:
    """A game that has begun can be finished, though its race is gone."""
    try:
        start = Start(read_deal_number(number), race=True)
    except Unreadable as error:
        raise Http404 from error
    profile_id, named = player_of(request).profile_id, named_game(request)
    if named and named.start == start:
        return open_table(request, start, named)
    entry = rounds.entry_of(profile_id, start.deal)
    if entry and rounds.has_finished(entry):
        return redirect(race_url(entry.key))
    if entry or unfinished.at_table(profile_id, start):
        return open_table(request, start)
    return redirect("home")


@require_safe
@for_racers
def rivals(request: HtmxRequest, racer: Racer, number: int) -> HttpResponse:
    """A table asks every second with what it has `seen`, and mostly nothing is new."""
    if not 1 <= number <= (latest := racer.race.rounds):
        raise Http404
    rows = strip.rivals(racer.race_id, number, racer.pk)
    seen = digest((latest, [(r.number, r.nickname, r.home, r.place, r.is_out) for r in rows]))
    if request.GET.get("seen") == seen:
        return signed(HttpResponse(status=204))
    context = {"rivals": rows, "latest": latest, "seen": seen}
    return signed(render(request, "races/_rivals.html", context))
