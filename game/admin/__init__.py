"""The admin site, where the daily deals are curated."""

from django.contrib import admin

from game.models import DailyDeal, Season

from . import groups  # noqa: F401 (it registers itself)
from .days import DailyDealAdmin
from .seasons import SeasonAdmin

admin.site.register(DailyDeal, DailyDealAdmin)
admin.site.register(Season, SeasonAdmin)
