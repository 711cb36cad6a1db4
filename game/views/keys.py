"""Making a recovery key, and getting a profile back with one."""

from urllib.parse import quote

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts_local import codes, keys
from accounts_local.players import Player, player_of
from game import limits
from game.player_data import merging

from .errors import refuse_typed, with_retry_after
from .fragments import HtmxRequest, asks_then_acts, go_to


@asks_then_acts
def make(request: HtmxRequest) -> HttpResponse:
    """The form names the key that it replaces. Sent again, as by a reload, it would otherwise
    replace the very key that the player has just written down."""
    player = player_of(request)
    present = keys.of(player.profile_id).first()
    name = present.pk[:16] if present else ""
    if request.method != "POST":
        return render(request, "data/key.html", {"present": present, "name": name})
    if request.POST.get("replaces", name) != name:
        return redirect("key")
    key = keys.make(player.ensure_profile())
    address = request.build_absolute_uri(reverse("recover"))
    how = _("To get your games back, go to this address and enter the key:")
    warning = _("Keep it to yourself: whoever uses it can see and delete your games.")
    lines = [settings.SITE_NAME, _("Recovery key"), "", key, "", how, address, "", warning, ""]
    file = "data:text/plain;charset=utf-8," + quote("\r\n".join(lines))
    context = {"key": key, "how": how, "address": address, "warning": warning, "file": file}
    return render(request, "data/new_key.html", context)


@require_POST
def decline(request: HtmxRequest) -> HttpResponse:
    if profile_id := player_of(request).profile_id:
        keys.decline(profile_id)
    messages.success(request, _("You can make a recovery key at any time, in Settings."))
    return redirect("home")


@sensitive_post_parameters("key")
@asks_then_acts
def recover(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "data/recover.html")
    player, typed = player_of(request), request.POST.get("key", "")[: codes.MAX_TYPED]
    try:
        key = keys.read(typed)
        keys.WRONG_KEYS.check(player.address)
        message = _join(player, key)
    except codes.NotACode as error:
        return refuse_typed(request, "data/recover.html", typed, 400, str(error))
    except keys.UnknownKey:
        keys.WRONG_KEYS.spend(player.address)
        message = _("This key is wrong or has been replaced. Check it and try again.")
        return refuse_typed(request, "data/recover.html", typed, 400, message)
    except limits.PastLimit as error:
        refusal = refuse_typed(request, "data/recover.html", typed, error.status, str(error))
        return with_retry_after(refusal, error.retry_after)
    list(messages.get_messages(request))  # drops a first tap's message, or Home would show two
    messages.success(request, message)
    return go_to(request, "home")


def _join(player: Player, key: str) -> str:
    """Gives the news. Raises `UnknownKey`."""
    host_id = keys.profile_of(key)
    if host_id == player.ensure_profile():
        return _("Your recovery key is ready. Keep it somewhere safe.")
    try:
        merging.merge(player.ensure_profile(), host_id, first=lambda: keys.profile_of(key))
    except limits.Busy:
        if not player.has_moved() or player.profile_id != host_id:  # else a first tap has done it
            raise
    return _("Welcome back. Your games and settings are here.")
