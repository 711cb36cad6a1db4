"""The way into a group: making one, typing a code, or opening an invitation."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts_local import codes
from accounts_local.players import player_of
from game import limits
from game.daily import days
from game.groups import MAX_MEMBERS, invitations, membership, standings
from game.groups.forms import NewGroupForm, NicknameForm
from game.models import Group, Member
from game.views.errors import with_retry_after
from game.views.fragments import HtmxRequest, go_to, render_page_or_part, signed

from .access import for_anyone, refuse

_INDEX, _LIST = "groups/index.html", "groups/_list.html"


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
            group = membership.make(player_of(request).ensure_profile(), **form.cleaned_data)
            return go_to(request, group.get_absolute_url())
        except membership.Refused as refusal:
            form.add_error(None, str(refusal))
    return _refuse_form(request, 400, form=form)


@for_anyone
def enter_code(request: HtmxRequest) -> HttpResponse:
    """A code leads to its invitation, and joins nobody."""
    if request.method != "POST":
        return redirect("groups:index")
    typed = request.POST.get("code", "")[: codes.MAX_TYPED]
    try:
        group = invitations.by_typing(typed, address=player_of(request).address)
    except codes.NotACode as error:
        return _refuse_form(request, 400, typed=typed, error=str(error))
    except limits.PastLimit as error:
        refusal = _refuse_form(request, error.status, typed=typed, error=str(error))
        return with_retry_after(refusal, error.retry_after)
    if group is None:
        return _refuse_form(request, 404, typed=typed, error=_no_such_invitation())
    return go_to(request, "groups:invitation", group.token)


@for_anyone
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    group, player = invitations.by_token(token), player_of(request)
    if group is None:
        return refuse(request, 404, _no_such_invitation())
    if player.profile_id and group.members.filter(profile=player.profile_id).exists():
        return go_to(request, group.get_absolute_url())
    if request.method != "POST":
        return _render_invitation(request, group, NicknameForm(initial=_last_nickname(request)))
    form = NicknameForm(request.POST)
    try:
        if form.is_valid():
            membership.join(player.ensure_profile(), token, **form.cleaned_data)
            return go_to(request, group.get_absolute_url())
    except membership.NicknameTaken as refusal:
        form.add_error("nickname", ValidationError(str(refusal), "taken"))
    except membership.Refused as refusal:
        form.add_error(None, str(refusal))
    except membership.Gone:
        return refuse(request, 404, _no_such_invitation())
    return _render_invitation(request, group, form, 400)


def _places(request: HtmxRequest) -> dict[str, object]:
    return {"places": standings.places(player_of(request).profile_id, days.today())}


def _blank_form(request: HtmxRequest) -> dict[str, object]:
    return {"form": NewGroupForm(initial=_last_nickname(request))}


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


def _last_nickname(request: HtmxRequest) -> dict[str, str]:
    last = Member.objects.filter(profile=player_of(request).profile_id or 0).order_by("pk").last()
    return {"nickname": last.nickname} if last else {}


def _no_such_invitation() -> str:
    return _("This invitation is wrong or out of date. Check it, or ask for a new one.")
