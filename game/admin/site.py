from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.template.response import TemplateResponse

from game.maintenance import upkeep
from game.models import Chore, DailyDeal

from . import months, status


class CuratorSite(admin.AdminSite):
    """Opens on a month of daily deals, with Django's list of everything else below it."""

    index_template = "admin/calendar.html"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = f"{settings.SITE_NAME} admin"
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        dailies, context = self.get_model_admin(DailyDeal), extra_context or {}
        if dailies.has_view_or_change_permission(request):
            may = dailies.get_model_perms(request)
            context = {"title": "Daily deals", "may": may, **months.context(request), **context}
        if request.user.has_perm("game.view_chore"):
            context["is_upkeep_off"] = not settings.UPKEEP
            chores = Chore.objects.in_bulk()
            context["status"] = status.context(chores.get("backup"))
            context["upkeep"] = [(task, chores.get(task.name)) for task in upkeep.tasks()]
        return super().index(request, context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for model in (model for app in apps for model in app["models"]):
            if model["model"] is Group:  # else it has the same name as the players' groups
                model["name"] = "Permission groups"
        order = {"game": 0, "auth": 1}
        return sorted(apps, key=lambda app: order.get(app["app_label"], len(order)))
