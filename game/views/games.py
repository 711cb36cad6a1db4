from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts_local.players import player_of
from freecell.engine.errors import Unreadable
from game.models.starts import Start
from game.play import store

from . import batches, buttons
from .fragments import asks_then_acts


@asks_then_acts
def game(request: HttpRequest, uid: str) -> HttpResponse:
    """The one address at which a game changes."""
    if request.method != "POST":
        return _back_to_table(request, uid)
    if "events" in request.POST:
        return batches.receive(request, uid)
    return buttons.press(request, uid)


def _back_to_table(request: HttpRequest, uid: str) -> HttpResponse:
    """With no script, a refusal leaves this address in the browser's bar and history."""
    if found := store.find(player_of(request).profile_id, uid):
        return redirect(found)
    try:
        return redirect(Start.from_key(request.GET.get("start", "")).url_to_play())
    except Unreadable as error:
        raise Http404 from error
