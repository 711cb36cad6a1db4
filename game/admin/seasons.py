from django.contrib import admin
from django.http import HttpRequest
from django.utils.dates import MONTHS

from game.models import Season

from .forms import SeasonForm


@admin.register(Season)
class SeasonAdmin(admin.ModelAdmin[Season]):
    """A season's art and theme are in the code, so only its dates change here."""

    form = SeasonForm
    list_display = ["__str__", "starts", "ends"]
    ordering = ["first_month", "first_day"]
    fieldsets = [
        (
            None,
            {
                "description": "These dates hold every year. Crowns already won stay as they are.",
                "fields": [("first_day", "first_month"), ("last_day", "last_month"), "opened"],
            },
        )
    ]

    @admin.display(description="first day")
    def starts(self, season: Season) -> str:
        return f"{season.first_day} {MONTHS[season.first_month]}"

    @admin.display(description="last day")
    def ends(self, season: Season) -> str:
        return f"{season.last_day} {MONTHS[season.last_month]}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return False
