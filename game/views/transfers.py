"""Playing on a second device: one shows a link and a code, and the other uses either."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts_local import codes, devices, keys, tokens, transfers
from accounts_local.players import player_of
from game import limits
from game.player_data import erasing, merging

from .errors import error_page, refuse_typed, with_retry_after
from .fragments import HtmxRequest, asks_then_acts, go_to
from .qr_codes import qr_code


class _OwnInvitation(Exception):
    """The device already opens the profile that it is invited to."""


@asks_then_acts
def invite(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("settings")
    invitation = transfers.new_invitation(player_of(request).ensure_profile())
    link = request.build_absolute_uri(reverse("join", args=[invitation.token]))
    context = {
        "link": link,
        "qr_code": qr_code(link),
        "code": codes.grouped(invitation.code),
        "minutes": transfers.MINUTES,
    }
    return render(request, "data/invite.html", context)


@asks_then_acts
def disconnect(request: HtmxRequest, device: str) -> HttpResponse:
    """A device is named by the start of its hash. This one can't be, or its player would be out."""
    player = player_of(request)
    others = devices.of(player.profile_id).exclude(pk=player.token_hash)
    if found := others.filter(pk__startswith=device).first():  # else a double click has done it
        if request.method != "POST":
            context = {"device": found, "has_key": keys.of(player.profile_id).exists()}
            return render(request, "data/disconnect.html", context)
        erasing.disconnect(found.profile_id, found.pk)
        messages.success(request, _("The device has been disconnected."))
    return redirect("settings")


@asks_then_acts
def join(request: HtmxRequest, token: str) -> HttpResponse:
    if not tokens.is_token(token):  # or codes could be guessed here, where nothing counts them
        return _dead_link(request)
    try:
        if request.method == "POST":
            return _connect(request, token)
        if transfers.has_joined(token, player_of(request).token):
            return _connected(request)
        _check_invitation(request, token)
    except _OwnInvitation:
        return render(request, "data/join.html", {"is_own": True})
    except transfers.DeadLink:
        return _dead_link(request)
    return render(request, "data/join.html")


@asks_then_acts
def join_by_code(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "data/code.html")
    typed, address = request.POST.get("code", "")[: codes.MAX_TYPED], player_of(request).address
    try:
        secret = transfers.read_secret(typed)
        if not tokens.is_token(secret):
            transfers.WRONG_CODES.check(address)
        return _connect(request, secret)
    except codes.NotACode as error:
        return refuse_typed(request, "data/code.html", typed, 400, str(error))
    except _OwnInvitation:
        message = _("This code is for your other device. Enter it there.")
        return refuse_typed(request, "data/code.html", typed, 400, message)
    except transfers.DeadLink:
        transfers.WRONG_CODES.spend(address)
        message = _("This code is wrong, used or expired. Check it, or make a new one.")
        return refuse_typed(request, "data/code.html", typed, 410, message)
    except limits.PastLimit as error:
        refusal = refuse_typed(request, "data/code.html", typed, error.status, str(error))
        return with_retry_after(refusal, error.retry_after)


def _connect(request: HtmxRequest, secret: str) -> HttpResponse:
    """A double tap sends two requests. The one that loses ends as the winner does."""
    player = player_of(request)
    try:
        host_id = _check_invitation(request, secret)
        if player.ensure_profile() != host_id:
            use_up = partial(transfers.use_up, secret, host_id)
            merging.merge(player.ensure_profile(), host_id, first=use_up)
    except (transfers.DeadLink, limits.Busy):
        if not transfers.has_joined(secret, player.token):
            raise
        player.ensure_profile()  # the browser may have dropped the reply that had its cookie
    return _connected(request)


def _check_invitation(request: HtmxRequest, secret: str) -> int:
    """Gives the profile that it invites to. Raises `DeadLink` or `_OwnInvitation`."""
    # Read first: a join that came between the two reads would make a guest look like the host.
    profile_id = player_of(request).profile_id
    if (host_id := transfers.host_of(secret)) == profile_id:
        raise _OwnInvitation
    return host_id


def _connected(request: HtmxRequest) -> HttpResponse:
    list(messages.get_messages(request))  # drops the first tap's message, or Home would show two
    messages.success(request, _("Your devices now share their games and settings."))
    return go_to(request, "home")


def _dead_link(request: HtmxRequest) -> HttpResponse:
    message = _("This link has been used or has expired. Make a new one in Settings.")
    return error_page(request, 410, message)
