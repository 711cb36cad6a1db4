"""A group's settings. Whatever can't be undone is asked about by a GET, and done by a POST."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from game.groups import membership, names
from game.groups.forms import NameForm, NicknameForm
from game.models import Member
from game.views.fragments import HtmxRequest, go_to, signed

from .access import for_members, for_the_owner


@for_members
def settings(request: HtmxRequest, member: Member) -> HttpResponse:
    """A POST changes the member's nickname."""
    if request.method != "POST":
        return _render_settings(request, member)
    form = NicknameForm(request.POST)
    if form.is_valid():
        try:
            membership.change_nickname(member, **form.cleaned_data)
            return _saved(request, member)
        except membership.Refused as refusal:
            form.add_error("nickname", str(refusal))
    return _render_settings(request, member, 400, nickname_form=form)


@for_the_owner
def rename(request: HtmxRequest, owner: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("groups:settings", owner.group.key)
    form = NameForm(request.POST)
    if not form.is_valid():
        return _render_settings(request, owner, 400, name_form=form)
    membership.rename(owner, **form.cleaned_data)
    return _saved(request, owner)


@for_members
def leave(request: HtmxRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        heir = member.group.members.exclude(pk=member.pk).order_by("pk").first()
        return _ask(request, member, "leave", heir=heir)
    membership.leave(member)
    messages.success(request, _("You have left the group."))
    return redirect("groups:index")


@for_the_owner
def renew(request: HtmxRequest, owner: Member) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, owner, "renew")
    membership.renew_invitation(owner)
    messages.success(request, _("The invitation has a new link and code."))
    return redirect(owner.group)


@for_the_owner
def remove(request: HtmxRequest, owner: Member, number: int) -> HttpResponse:
    other = _other(owner, number)
    if request.method != "POST":
        return _ask(request, owner, "remove", other=other)
    membership.remove(owner, other)
    messages.success(request, _("The member has been removed."))
    messages.success(request, _("The invitation has a new link and code."))
    return redirect(owner.group)


@for_the_owner
def hand_on(request: HtmxRequest, owner: Member, number: int) -> HttpResponse:
    other = _other(owner, number)
    if request.method != "POST":
        return _ask(request, owner, "hand_on", other=other)
    membership.hand_on(owner, other)
    return _saved(request, owner)


@for_the_owner
def delete(request: HtmxRequest, owner: Member) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, owner, "delete")
    membership.disband(owner)
    messages.success(request, _("The group has been deleted."))
    return redirect("groups:index")


def _other(owner: Member, number: int) -> Member:
    return get_object_or_404(owner.group.members.exclude(pk=owner.pk), pk=number)


def _ask(request: HtmxRequest, member: Member, question: str, **more: object) -> HttpResponse:
    context = {"group": member.group, "member": member, **more}
    return render(request, f"groups/{question}.html", context)


def _saved(request: HtmxRequest, member: Member) -> HttpResponse:
    messages.success(request, _("Saved."))
    return go_to(request, "groups:settings", member.group.key)


def _render_settings(
    request: HtmxRequest, member: Member, status: int = 200, **refused: object
) -> HttpResponse:
    context = {
        "group": member.group,
        "member": member,
        "members": sorted(member.group.members.all(), key=lambda each: names.folded(each.nickname)),
        "name_form": NameForm(initial={"name": member.group.name}),
        "nickname_form": NicknameForm(initial={"nickname": member.nickname}),
    }
    return signed(render(request, "groups/settings.html", context | refused, status=status))
