"""A group's settings. Whatever can't be undone is asked about by a GET, and done by a POST."""

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.groups import membership, names
from game.groups.forms import SettingsForm
from game.models import Member
from game.prepared import prepared
from game.views.fragments import HtmxRequest, go_to, signed

from .access import ends_membership, for_members, for_the_owner, not_the_owner, other_member


@for_members
def settings(request: HtmxRequest, member: Member) -> HttpResponse:
    return _save(request, member) if request.method == "POST" else _render_settings(request, member)


@for_the_owner
def rename(request: HtmxRequest, owner: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("groups:settings", owner.group.key)
    return _save(request, owner)


@ends_membership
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
    if not Member.objects.filter(pk=number).exists():  # they have left, or a click was doubled
        return redirect("groups:settings", owner.group.key)
    other = other_member(owner, number)
    if request.method != "POST":
        return _ask(request, owner, "remove", other=other)
    membership.remove(owner, other)
    if "nameless" in request.POST:
        membership.remove_nickname(owner, other.profile_id)
    messages.success(request, _("The member has been removed."))
    messages.success(request, _("The invitation has a new link and code."))
    return redirect(owner.group)


@for_the_owner
def remove_nickname(request: HtmxRequest, owner: Member, number: int) -> HttpResponse:
    if (nickname := membership.former_winners(owner.group_id).get(number)) is None:
        return redirect("groups:settings", owner.group.key)
    if request.method != "POST":
        return _ask(request, owner, "remove_nickname", other={"nickname": nickname})
    membership.remove_nickname(owner, number)
    return _saved(request, owner)


@for_members
def hand_on(request: HtmxRequest, member: Member, number: int) -> HttpResponse:
    if not member.is_owner:
        if member.group.members.filter(pk=number, is_owner=True).exists():  # a click was doubled
            return redirect("groups:settings", member.group.key)
        return not_the_owner(request)
    other = other_member(member, number)
    if request.method != "POST":
        return _ask(request, member, "hand_on", other=other)
    membership.hand_on(member, other)
    return _saved(request, member)


@ends_membership
@for_the_owner
def delete(request: HtmxRequest, owner: Member) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, owner, "delete")
    membership.disband(owner)
    messages.success(request, _("The group has been deleted."))
    return redirect("groups:index")


def _ask(request: HtmxRequest, member: Member, question: str, **more: object) -> HttpResponse:
    context = {"group": member.group, "member": member, **more}
    return render(request, f"groups/{question}.html", context)


def _save(request: HtmxRequest, member: Member) -> HttpResponse:
    """Both names, or neither."""
    if "name" in request.POST and not member.is_owner:
        return not_the_owner(request)
    form = SettingsForm(request.POST, only=request.POST)
    if not form.is_valid():
        return _render_settings(request, member, form)
    try:
        with transaction.atomic():
            if "nickname" in form.changed_data:
                membership.change_nickname(member, form.cleaned_data["nickname"])
            if "name" in form.changed_data:
                membership.rename(member, form.cleaned_data["name"])
    except membership.Refused as refusal:
        form.add_error("nickname", str(refusal))
        return _render_settings(request, member, form)
    return _saved(request, member)


def _saved(request: HtmxRequest, member: Member) -> HttpResponse:
    messages.success(request, _("Saved."))
    return go_to(request, "groups:settings", member.group.key)


def _render_settings(
    request: HtmxRequest, member: Member, refused: SettingsForm | None = None
) -> HttpResponse:
    own = {"nickname": member.nickname} | ({"name": member.group.name} if member.is_owner else {})
    in_order = sorted(_members(member.group_id), key=lambda row: names.folded(row[1]))
    context = {
        "group": member.group,
        "member": member,
        "members": in_order,
        "former": membership.former_winners(member.group_id) if member.is_owner else {},
        "form": refused or SettingsForm(initial=own, only=own),
    }
    return signed(render(request, "groups/settings.html", context, status=400 if refused else 200))


@prepared
def _members(group_id: int) -> QuerySet[Member, tuple[int, str, bool]]:
    return Member.objects.filter(group=group_id).values_list("pk", "nickname", "is_owner")
