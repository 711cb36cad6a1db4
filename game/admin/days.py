from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from freecell.solver import Difficulty
from game.daily import choosing, days, publishing
from game.limits.searches import solver_permit
from game.models import DailyDeal
from game.text.difficulties import DIFFICULTY_NAMES

from . import months, scheduling, suggestions
from .forms import DayForm, MonthForm, wanted_deal


@admin.register(DailyDeal)
class DailyDealAdmin(admin.ModelAdmin[DailyDeal]):
    form = DayForm
    list_display = [
        *("date", "number", "difficulty", "par", "chooser"),
        *("on_devices", "players", "win_rate", "note"),
    ]
    list_filter = ["difficulty"]
    date_hierarchy = "day"
    ordering = ["-day"]
    view_on_site = False

    @admin.display(description="day", ordering="day")
    def date(self, daily: DailyDeal) -> str:
        return f"{daily.day} {daily.day:%a}" + (" (today)" if daily.day == days.today() else "")

    @admin.display(description="deal", ordering="deal")
    def number(self, daily: DailyDeal) -> str:
        return str(daily.deal)  # with no thousands separator, whatever the locale

    @admin.display(description="chosen by", ordering="chosen_by")
    def chooser(self, daily: DailyDeal) -> str:
        return daily.chosen_by or "automatic"

    @admin.display(description="on players' devices")
    def on_devices(self, daily: DailyDeal) -> str:
        return "yes" if daily.is_on_devices else "-"

    @admin.display(ordering="player_count")
    def players(self, daily: Any) -> int:
        return int(daily.player_count)

    def win_rate(self, daily: Any) -> str:
        return f"{daily.winner_count / daily.player_count:.0%}" if daily.player_count else "-"

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyDeal]:
        return publishing.with_players(super().get_queryset(request))

    def get_readonly_fields(self, request: HttpRequest, obj: DailyDeal | None = None) -> list[str]:
        return ["day", "difficulty", "par", "chooser", "players", "win_rate"] if obj else []

    def get_fields(self, request: HttpRequest, obj: DailyDeal | None = None) -> list[Any]:
        return ["day", "deal", "note", "opened", *self.get_readonly_fields(request, obj)[1:]]

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """Django handles the form inside a transaction, so the searches come before and after."""
        is_saving = request.method == "POST" and "suggest" not in request.POST
        if is_saving and self._may_choose(request):
            with suppress(Unreadable), solver_permit():  # the rating is remembered
                choosing.rate(read_deal_number(wanted_deal(request.POST).strip()))
        # The form posts to the bare path, or Django would carry `?day=` into the next form.
        response = super().changeform_view(request, object_id, request.path, extra_context)
        page = response.context_data if isinstance(response, TemplateResponse) else None
        if page and "grades" in page:
            page |= suggestions.context(request.POST or request.GET)
        return response

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        shown = context["original"] and publishing.find(context["original"].day)
        if shown:  # as it is stored: a refused form has changed the original
            context |= {"columns": suggestions.columns(shown.deal), "stored": shown}
            context["is_played"] = publishing.is_played(shown.day)
            context["has_begun"] = days.has_come(shown.day)
            context["on_devices"] = shown.is_on_devices and publishing.ON_DEVICES
        may_choose = not shown or self.has_change_permission(request)
        if may_choose and context.get("is_played"):
            context["adminform"].form.fields["deal"].widget.attrs["readonly"] = True
        elif may_choose:
            context["grades"] = [(grade.value, DIFFICULTY_NAMES[grade]) for grade in Difficulty]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: DailyDeal, form: Any, change: bool) -> None:
        if not change or form.deal_changed:
            obj.chosen_by = request.user.get_username()
            scheduling.warn_of_devices(request, obj)
        super().save_model(request, obj, form, change)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        return form.describe_changes()

    def response_post_save_add(self, request: HttpRequest, obj: DailyDeal) -> HttpResponseRedirect:
        return self.response_post_save_change(request, obj)

    def response_post_save_change(
        self, request: HttpRequest, obj: DailyDeal
    ) -> HttpResponseRedirect:
        if self.get_preserved_filters(request):  # the day was opened from a filtered list
            return super().response_post_save_change(request, obj)
        return HttpResponseRedirect(months.address(obj.day))

    def delete_model(self, request: HttpRequest, obj: DailyDeal) -> None:
        scheduling.warn_of_devices(request, obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[DailyDeal]) -> None:
        scheduling.warn_of_devices(request, *queryset)
        super().delete_queryset(request, queryset)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        played = [daily for daily in objs if publishing.is_played(daily.day)]
        reasons = [f"{daily} has been played, so it cannot be deleted." for daily in played]
        return *found, [*protected, *reasons]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        next_month = days.of_month(days.today())[-1] + timedelta(days=1)
        form = MonthForm(initial={"month": f"{next_month:%Y-%m}"})
        return super().changelist_view(request, {"month_form": form, **(extra_context or {})})

    def get_urls(self) -> list[URLPattern]:
        guarded, us = self.admin_site.admin_view, {"dailies": self}
        publish = guarded(require_POST(scheduling.publish_month))
        swap = guarded(require_POST(scheduling.swap_days))
        suggest = guarded(require_safe(self.suggestions_view))
        return [
            path("publish/", publish, us, name="game_dailydeal_publish"),
            path("swap/", swap, us, name="game_dailydeal_swap"),
            path("suggestions/", suggest, name="game_dailydeal_suggestions"),
            *super().get_urls(),
        ]

    def suggestions_view(self, request: HttpRequest) -> HttpResponse:
        """The fragment. It holds none of the form's fields, so it cannot disturb them."""
        if not self._may_choose(request):
            raise PermissionDenied
        fragment = "admin/game/dailydeal/_suggestions.html"
        return render(request, fragment, suggestions.context(request.GET))

    def _may_choose(self, request: HttpRequest) -> bool:
        return self.has_add_permission(request) or self.has_change_permission(request)
