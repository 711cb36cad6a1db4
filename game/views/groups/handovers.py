"""The owner makes a link for a member who has lost their profile, and the member opens it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts_local.players import player_of
from game.groups import handovers, membership
from game.models import Member
from game.views.fragments import HtmxRequest, go_to
from game.views.qr_codes import qr_code

from .access import for_anyone, for_the_owner, other_member, refuse


@for_the_owner
def make(request: HtmxRequest, owner: Member, number: int) -> HttpResponse:
    other = other_member(owner, number)
    context = {"group": owner.group, "other": other}
    if request.method != "POST":
        has_link = handovers.good().filter(member=other, is_used=False).exists()
        return render(request, "groups/lost_device.html", context | {"has_link": has_link})
    link = request.build_absolute_uri(reverse("groups:place", args=[handovers.make(owner, other)]))
    return render(
        request, "groups/place_link.html", context | {"link": link, "qr_code": qr_code(link)}
    )


@for_anyone
def accept(request: HtmxRequest, token: str) -> HttpResponse:
    handover, player = handovers.find(token), player_of(request)
    if handover and handover.member.profile_id == player.profile_id:  # as after a first tap
        return go_to(request, handover.member.group.get_absolute_url())
    if handover is None or handover.is_used:
        return _dead_link(request)
    place = handover.member
    if request.method != "POST":
        present = place.group.members.filter(profile=player.profile_id or 0).first()
        context = {"group": place.group, "place": place, "present": present}
        return render(request, "groups/take_place.html", context)
    try:
        group = handovers.accept(handover, player.ensure_profile())
    except membership.Gone:
        return _dead_link(request)
    except membership.Refused as refusal:
        return refuse(request, 400, str(refusal))
    messages.success(request, _("You have your place in the group again."))
    return go_to(request, group.get_absolute_url())


def _dead_link(request: HtmxRequest) -> HttpResponse:
    return refuse(
        request,
        410,
        _("This link has been used or has expired. Ask the group’s owner for a new one."),
    )
