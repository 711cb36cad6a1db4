from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from freecell.engine import deals
from freecell.engine.errors import Unreadable
from freecell.engine.log import Outcome
from freecell.formats.numbers import read_deal_number
from freecell.solver import Difficulty
from game import limits
from game.daily import choosing, days, publishing
from game.limits.searches import solver_permit
from game.models import DailyDeal
from game.text.difficulties import DIFFICULTY_NAMES

from .forms import DayForm, MonthForm, wanted_deal

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[DailyDeal]
else:
    ModelAdmin = admin.ModelAdmin

SUGGESTIONS = 5
_GRADES = {str(grade.value): grade for grade in Difficulty}


class DailyDealAdmin(ModelAdmin):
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
        counts = {"player_count": _players(), "winner_count": _players(outcome=Outcome.WON.value)}
        return super().get_queryset(request).annotate(**counts)

    def get_readonly_fields(self, request: HttpRequest, obj: DailyDeal | None = None) -> list[str]:
        return ["day", "difficulty", "par", "chooser", "players", "win_rate"] if obj else []

    def get_fields(self, request: HttpRequest, obj: DailyDeal | None = None) -> list[Any]:
        return ["day", "deal", "note", *self.get_readonly_fields(request, obj)[1:]]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Django checks the form inside a transaction, so solve first. The rating is remembered.
        if request.method == "POST":
            with suppress(Unreadable), solver_permit():
                choosing.rate(read_deal_number(wanted_deal(request.POST).strip()))
        return super().changeform_view(request, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        shown = context["original"] and publishing.find(context["original"].day)
        if shown:  # as it is stored: a refused form has changed the original
            context |= {"columns": deals.deal(shown.deal).columns, "stored": shown}
            context["is_played"] = publishing.is_played(shown.day)
            context["on_devices"] = shown.is_on_devices and publishing.ON_DEVICES
        may_choose = self.has_change_permission(request) if shown else True
        if may_choose and not context.get("is_played"):
            context |= _suggestions(request)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: DailyDeal, form: Any, change: bool) -> None:
        if not change or form.deal_changed:
            obj.chosen_by = request.user.get_username()
            if obj.is_on_devices:
                messages.warning(request, f"{obj} {publishing.ON_DEVICES}")
        super().save_model(request, obj, form, change)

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
        view = self.admin_site.admin_view(require_POST(self.publish_month))
        return [path("publish/", view, name="game_dailydeal_publish"), *super().get_urls()]

    def publish_month(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form, address = MonthForm(request.POST), "admin:game_dailydeal_changelist"
        if not form.is_valid():
            messages.error(request, str(form.errors["month"][0]))
            return redirect(address)
        month, stored = form.cleaned_data["month"], 0
        try:
            for day in month:  # each takes its own permit, so that players' hints get in between
                stored += publishing.publish_automatic(day)[1]
        except limits.PastLimit:
            messages.warning(request, f"The server is busy, and stopped at {day}. Publish again.")
        else:
            kept = len(month) - stored
            messages.success(request, f"{day:%B %Y}: {stored} published, {kept} already there.")
        return redirect(reverse(address, query={"day__year": day.year, "day__month": day.month}))


def _players(**games: str) -> Coalesce:
    here = publishing.played_here().filter(day=OuterRef("day"), **games)
    counted = here.values("day").annotate(players=Count("profile", distinct=True))
    return Coalesce(Subquery(counted.values("players")), 0)


def _suggestions(request: HttpRequest) -> dict[str, object]:
    offer: dict[str, object] = {"grades": [(g.value, DIFFICULTY_NAMES[g]) for g in Difficulty]}
    wanted = _GRADES.get(request.GET.get("suggest", ""))
    if wanted and request.method == "GET":  # a POST is inside a transaction
        with solver_permit():
            offer["suggestions"] = publishing.suggest(wanted, SUGGESTIONS)
        offer["wanted"] = DIFFICULTY_NAMES[wanted]
    return offer
