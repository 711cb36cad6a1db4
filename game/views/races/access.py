"""Who may open a race's pages."""

from contextlib import suppress
from functools import wraps

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh, HttpResponseStopPolling

from accounts_local.players import player_of
from game.groups.membership import Gone
from game.models import Race, Racer
from game.prepared import first, prepared
from game.views.fragments import HtmxRequest
from game.views.groups.access import View, for_anyone, refuse


def for_racers(view: View) -> View:
    """The view is given the player's `Racer` in place of the race's key. To anyone else, the answer
    is the same whether or not the race exists."""

    @for_anyone
    @wraps(view)
    def as_racer(request: HtmxRequest, key: str, **arguments: object) -> HttpResponse:
        profile_id = player_of(request).profile_id
        racer = first(_racer(key, profile_id)) if profile_id else None
        if racer and (race := first(_race(racer.race_id))):
            racer.race = race
            with suppress(Gone):
                return view(request, racer, **arguments)
        if request.htmx and request.method == "GET":  # a table plays on, and a lobby loads again
            return HttpResponseStopPolling() if arguments else HttpResponseClientRefresh()
        why = _("This race is over, or you are not in it. Ask for an invitation.")
        return refuse(request, 404, why, "races")

    return as_racer


@prepared
def _racer(key: str, profile_id: int) -> QuerySet[Racer]:
    return Racer.objects.filter(race__key=key, profile=profile_id, has_left=False)


@prepared
def _race(race_id: int) -> QuerySet[Race]:
    return Race.objects.filter(pk=race_id)
