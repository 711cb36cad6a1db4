"""The way into a race, and out of it."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts_local import codes
from accounts_local.players import player_of
from freecell.solver import Difficulty
from game.groups import invitations, membership
from game.groups.forms import NicknameForm
from game.models import Member, Race, Racer
from game.races import lobbies
from game.races.forms import NewRaceForm
from game.text.difficulties import DIFFICULTY_NAMES
from game.views.fragments import HtmxRequest, go_to, signed
from game.views.groups.access import for_anyone, refuse
from game.views.groups.joining import last_nickname, no_such_invitation

from .access import for_racers


@for_anyone
def index(request: HtmxRequest) -> HttpResponse:
    """With `?group=`, the race is offered to the members of one of the player's groups."""
    player, status = player_of(request), 200
    key = request.GET.get("group", "").replace("\0", "")
    members = Member.objects.select_related("group").filter(profile=player.profile_id)
    member = members.filter(group__key=key).first() if key and player.profile_id else None
    if request.method == "POST":
        form, status = NewRaceForm(request.POST), 400
        if form.is_valid():
            group_id = member.group_id if member else None
            race = lobbies.make(player.ensure_profile(), **form.cleaned_data, group_id=group_id)
            return go_to(request, race.get_absolute_url())
    else:
        nickname = {"nickname": member.nickname} if member else last_nickname(request)
        form = NewRaceForm(initial=nickname | {"difficulty": Difficulty.EASY.value})
    context = {
        "form": form,
        "chosen": str(form["difficulty"].value() or ""),
        "difficulties": [(str(grade.value), name) for grade, name in DIFFICULTY_NAMES.items()],
        "group": member and member.group,
        "races": lobbies.of_player(player.profile_id),
    }
    return signed(render(request, "races/index.html", context, status=status))


@for_anyone
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    race, player = invitations.by_token(Race, token), player_of(request)
    if race is None:
        return refuse(request, 404, no_such_invitation(), "races")
    racers = list(race.racers.filter(has_left=False))
    if any(racer.profile_id == player.profile_id for racer in racers):
        return go_to(request, race.get_absolute_url())
    is_sent = request.method == "POST"
    form = NicknameForm(request.POST) if is_sent else NicknameForm(initial=_nickname(request, race))
    try:
        if form.is_valid():
            lobbies.join(player.ensure_profile(), race.pk, **form.cleaned_data)
            return go_to(request, race.get_absolute_url())
    except membership.NicknameTaken as refusal:
        form.add_error("nickname", ValidationError(str(refusal), "taken"))
    except membership.Refused as refusal:
        form.add_error(None, str(refusal))
    except membership.Gone:
        return refuse(request, 404, no_such_invitation(), "races")
    context = {
        "form": form,
        "size": len(racers),
        "code": codes.grouped(race.code),
        "full": lobbies.full_message() if lobbies.is_full(racers) else "",
    }
    return signed(render(request, "races/invitation.html", context, status=400 if is_sent else 200))


@for_racers
def leave(request: HtmxRequest, racer: Racer) -> HttpResponse:
    if request.method != "POST":
        return render(request, "races/leave.html", {"race": racer.race})
    lobbies.leave(racer)
    return redirect("races:index")


def _nickname(request: HtmxRequest, race: Race) -> dict[str, str]:
    """In a group's race, the one that its members know."""
    profile_id = player_of(request).profile_id
    members = Member.objects.filter(group=race.group_id, profile=profile_id)
    member = members.first() if race.group_id and profile_id else None
    return {"nickname": member.nickname} if member else last_nickname(request)
