"""Who may open a group's pages. Every view here is wrapped in one of these."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts_local.players import player_of
from game.groups import membership
from game.models import Member
from game.prepared import first, prepared
from game.views.errors import error_page
from game.views.fragments import HtmxRequest, asks_then_acts

View = Callable[..., HttpResponse]
_TOO_BIG = 2**63  # for the database to compare with an id


def for_anyone(view: View) -> View:
    @asks_then_acts
    @wraps(view)
    def unless_turned_off(request: HtmxRequest, **arguments: object) -> HttpResponse:
        if not settings.GROUPS:
            raise Http404
        return view(request, **arguments)

    return unless_turned_off


def for_members(view: View) -> View:
    """The view is given the player's `Member` in place of the group's key."""

    @for_anyone
    @wraps(view)
    def as_member(request: HtmxRequest, key: str, **arguments: object) -> HttpResponse:
        members = Member.objects.select_related("group").filter(group__key=key)
        member = members.filter(profile=player_of(request).profile_id or 0).first()
        try:
            return view(request, member, **arguments) if member else _not_a_member(request)
        except membership.Gone:
            return _not_a_member(request)

    return as_member


def for_the_owner(view: View) -> View:
    @for_members
    @wraps(view)
    def as_owner(request: HtmxRequest, member: Member, **arguments: object) -> HttpResponse:
        if not member.is_owner:
            return not_the_owner(request)
        return view(request, member, **arguments)

    return as_owner


def ends_membership(view: View) -> View:
    """A double click posts again when there is no member any more, which is no error."""

    @wraps(view)
    def perhaps_again(request: HtmxRequest, **arguments: object) -> HttpResponse:
        response = view(request, **arguments)
        is_done = request.method == "POST" and response.status_code == 404
        return redirect("groups:index") if is_done else response

    return perhaps_again


def find_member(reader: Member, number: int) -> Member | None:
    return first(_member(reader.group_id, number)) if number < _TOO_BIG else None


@prepared
def _member(group_id: int, number: int) -> QuerySet[Member]:
    return Member.objects.filter(group=group_id, pk=number)


def other_member(owner: Member, number: int) -> Member:
    return get_object_or_404(owner.group.members.exclude(pk=owner.pk), pk=number)


def not_the_owner(request: HtmxRequest) -> HttpResponse:
    return error_page(request, 403, _("Only the group’s owner can do that."))


def refuse(request: HtmxRequest, status: int, message: str, way_on: str = "groups") -> HttpResponse:
    """An error page that leads on to the player's own groups, or races."""
    if request.htmx and request.method == "POST":  # a form shows the sentence in place
        return error_page(request, status, message)
    return render(request, "error.html", {"message": message, "way_on": way_on}, status=status)


def _not_a_member(request: HtmxRequest) -> HttpResponse:
    """The same whether or not the group exists. A page that was left open is loaded again."""
    if request.htmx:
        reload = HttpResponseClientRefresh()
        reload.status_code = 404
        return reload
    return refuse(request, 404, _("Only its members can see a group. Ask one for an invitation."))
