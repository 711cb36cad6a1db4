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
from game.views.fragments import HtmxRequest, render_page_or_part

from .access import for_anyone, refuse

_MAX_TYPED = 500  # characters, which is room for a pasted link


@for_anyone
def index(request: HtmxRequest) -> HttpResponse:
    """htmx asks for the list alone, to keep Home's up to date."""
    if request.method != "POST":
        return _render_index(request)
    form = NewGroupForm(request.POST)
    if form.is_valid():
        try:
            profile_id = player_of(request).ensure_profile()
            return redirect(membership.make(profile_id, **form.cleaned_data))
        except membership.Refused as refusal:
            form.add_error(None, str(refusal))
    return _render_index(request, 400, form=form)


@for_anyone
def enter_code(request: HtmxRequest) -> HttpResponse:
    """A code leads to its invitation, and joins nobody."""
    if request.method != "POST":
        return redirect("groups:index")
    typed = request.POST.get("code", "")[:_MAX_TYPED]
    try:
        group = invitations.by_typing(typed, address=player_of(request).address)
    except codes.NotACode as error:
        return _render_index(request, 400, typed=typed, error=str(error))
    except limits.PastLimit as error:
        refusal = _render_index(request, error.status, typed=typed, error=str(error))
        return with_retry_after(refusal, error.retry_after)
    if group is None:
        return _render_index(request, 404, typed=typed, error=_no_such_invitation())
    return redirect("groups:invitation", group.token)


@for_anyone
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    group, player = invitations.by_token(token), player_of(request)
    if group is None:
        return refuse(request, 404, _no_such_invitation())
    if player.profile_id and group.members.filter(profile=player.profile_id).exists():
        return redirect(group)
    if request.method != "POST":
        return _render_invitation(request, group, NicknameForm(initial=_last_nickname(request)))
    form = NicknameForm(request.POST)
    try:
        if form.is_valid():
            return redirect(membership.join(player.ensure_profile(), token, **form.cleaned_data))
    except membership.NicknameTaken as refusal:
        form.add_error("nickname", ValidationError(str(refusal), "taken"))
    except membership.Refused as refusal:
        form.add_error(None, str(refusal))
    except membership.Gone:
        return refuse(request, 404, _no_such_invitation())
    return _render_invitation(request, group, form, 400)


def _render_index(request: HtmxRequest, status: int = 200, **given: object) -> HttpResponse:
    context: dict[str, object] = {
        "places": standings.places(player_of(request).profile_id, days.today())
    }
    if not request.htmx:
        context["form"] = NewGroupForm(initial=_last_nickname(request))
    page, part = "groups/index.html", "groups/_list.html"
    return render_page_or_part(request, page, part, context | given, status)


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
    return render(request, "groups/invitation.html", context, status=status)


def _last_nickname(request: HtmxRequest) -> dict[str, str]:
    last = Member.objects.filter(profile=player_of(request).profile_id or 0).order_by("pk").last()
    return {"nickname": last.nickname} if last else {}


def _no_such_invitation() -> str:
    return _("This invitation is wrong or out of date. Check it, or ask for a new one.")
