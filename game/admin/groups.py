import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from game.groups import membership
from game.models import Group, Member


class OwnerForm(forms.ModelForm[Group]):
    owner = forms.ModelChoiceField(
        Member.objects.none(),
        empty_label=None,
        help_text="Appoint another if the owner has lost their device. The new owner can then"
        " give them their place back, in the group’s settings.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field, members = self.fields["owner"], self.instance.members.order_by("pk")
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset, field.initial = members, members.filter(is_owner=True).first()


@admin.register(Group)
class GroupAdmin(admin.ModelAdmin[Group]):
    """For finding a group, appointing its owner and deleting it. Its results and its invitation
    are for its members."""

    list_display = ["name", "size", "made_on"]
    readonly_fields = ["name", "made_on", "nicknames"]
    form = OwnerForm
    ordering = ["-pk"]
    view_on_site = False
    search_fields = ["name", "members__nickname", "key__exact", "token__exact"]
    search_help_text = "By name, nickname, address, or an invitation’s link or code."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        return super().get_queryset(request).annotate(size=Count("members", distinct=True))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Group], search_term: str
    ) -> tuple[QuerySet[Group], bool]:
        if link := re.search(r"/groups/(?:join/)?([\w-]+)", search_term):
            search_term = link[1]
        found, _ = super().get_search_results(request, Group.objects.all(), search_term)
        code = re.sub(r"[\s-]", "", search_term).upper()
        return queryset.filter(Q(pk__in=found) | Q(code=code)), False

    @admin.display(description="members", ordering="size")
    def size(self, group: Group) -> int:
        size: int = vars(group)["size"]
        return size

    @admin.display(description="members")
    def nicknames(self, group: Group) -> SafeString:
        members = group.members.order_by("pk")
        rows = ((each.nickname, " (owner)" if each.is_owner else "") for each in members)
        return format_html_join(", ", "<bdi>{}</bdi>{}", rows)

    def get_deleted_objects(
        self, objs: Sequence[Model] | QuerySet[Any], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every score of every day."""
        members = Member.objects.filter(group__in=[group.pk for group in objs])
        counts = {"groups": len(objs), "members": members.count()}
        return [str(group) for group in objs], counts, set(), []

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> list[Any]:
        may_appoint = self.has_change_permission(request, obj)
        return [*self.readonly_fields, *(["owner"] if may_appoint else [])]

    def save_model(self, request: HttpRequest, obj: Group, form: OwnerForm, change: bool) -> None:
        with suppress(membership.Gone):  # the member has left this very moment
            membership.appoint(form.cleaned_data["owner"])

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        membership.delete(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            membership.delete(group.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
