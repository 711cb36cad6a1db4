"""The way into a group: making one, typing a code, or opening an invitation."""

from functools import lru_cache

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts_local import codes
from accounts_local.players import player_of
from game import limits
from game.groups import MAX_MEMBERS, invitations, membership, standings
from game.groups.forms import NewGroupForm, NicknameForm
from game.models import Group, Member, Racer
from game.models.groups import Invited
from game.views.errors import with_retry_after
from game.views.fragments import HtmxRequest, go_to, render_page_or_part, signed
from game.views.qr_codes import qr_code

from .access import for_anyone, refuse

_INDEX, _LIST = "groups/index.html", "groups/_list.html"
_kept_qr_code = lru_cache(maxsize=128)(qr_code)  # drawing one costs more than the rest of a page


@for_anyone
def index(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the list alone, to keep Home's up to date."""
    if request.method != "POST":
        return render_page_or_part(
            request, _INDEX, _LIST, _places(request), for_page=lambda: _blank_form(request)
        )
    form = NewGroupForm(request.POST)
    if form.is_valid():
        try:
            player = player_of(request)
            group = membership.make(
                player.ensure_profile(), **form.cleaned_data, today=player.today
            )
            return go_to(request, group.get_absolute_url())
        except membership.Refused as refusal:
            form.add_error(None, str(refusal))
    return _refuse_form(request, 400, form=form)


@for_anyone
def enter_code(request: HtmxRequest) -> HttpResponse:
    """A code leads to the invitation of a group or a race, and joins nobody."""
    if request.method != "POST":
        return redirect("groups:index")
    typed = request.POST.get("code", "")[: codes.MAX_TYPED]
    try:
        found = invitations.by_typing(typed, address=player_of(request).address)
    except codes.NotACode as error:
        return _refuse_form(request, 400, typed=typed, error=str(error))
    except limits.PastLimit as error:
        refusal = _refuse_form(request, error.status, typed=typed, error=str(error))
        return with_retry_after(refusal, error.retry_after)
    if found is None:
        return _refuse_form(request, 404, typed=typed, error=no_such_invitation())
    return go_to(request, found.invitation_url)


@for_anyone
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    group, player = invitations.by_token(Group, token), player_of(request)
    if group is None:
        return refuse(request, 404, no_such_invitation())
    if player.profile_id and group.members.filter(profile=player.profile_id).exists():
        return go_to(request, group.get_absolute_url())
    if request.method != "POST":
        return _render_invitation(request, group, NicknameForm(initial=last_nickname(request)))
    form = NicknameForm(request.POST)
    try:
        if form.is_valid():
            membership.join(player.ensure_profile(), token, **form.cleaned_data, today=player.today)
            return go_to(request, group.get_absolute_url())
    except membership.NicknameTaken as refusal:
        form.add_error("nickname", ValidationError(str(refusal), "taken"))
    except membership.Refused as refusal:
        form.add_error(None, str(refusal))
    except membership.Gone:
        return refuse(request, 404, no_such_invitation())
    return _render_invitation(request, group, form, 400)


def invitation_to(request: HtmxRequest, invited: Invited) -> dict[str, object]:
    """For `groups/_invite.html`."""
    link = request.build_absolute_uri(invited.invitation_url)
    return {"link": link, "qr_code": _kept_qr_code(link), "code": codes.grouped(invited.code)}


def _places(request: HtmxRequest) -> dict[str, object]:
    player = player_of(request)
    return {"places": standings.places(player.profile_id, player.today)}


def _blank_form(request: HtmxRequest) -> dict[str, object]:
    return {"form": NewGroupForm(initial=last_nickname(request))}


def _refuse_form(request: HtmxRequest, status: int, **given: object) -> HttpResponse:
    context = _places(request) | _blank_form(request) | given
    return signed(render(request, _INDEX, context, status=status))


def _render_invitation(
    request: HtmxRequest, group: Group, form: NicknameForm, status: int = 200
) -> HttpResponse:
    size = group.members.count()
    context = {
        "name": group.name,
        "code": codes.grouped(group.code),
        "size": size,
        "full": membership.full_message() if size >= MAX_MEMBERS else "",
        "form": form,
        "is_taken": form.has_error("nickname", "taken"),
    }
    return signed(render(request, "groups/invitation.html", context, status=status))


def last_nickname(request: HtmxRequest) -> dict[str, str]:
    profile_id = player_of(request).profile_id
    places = (m.objects.filter(profile=profile_id) for m in ((Member, Racer) if profile_id else ()))
    last = next(filter(None, (each.order_by("pk").last() for each in places)), None)
    return {"nickname": last.nickname} if last else {}


def no_such_invitation() -> str:
    return _("This invitation is wrong or out of date. Check it, or ask for a new one.")
