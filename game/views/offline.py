"""The manifest, the service worker, and what a device keeps to show in the server's place."""

import json
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.server.policy import POLICY
from game import limits
from game.daily import days, publishing, summaries
from game.deals.series import Series
from game.offline import files, held_days, routes, shell

from .tables import blank_context

_ICONS = (
    ("icon-192.png", "192x192", "any"),
    ("icon-512.png", "512x512", "any"),
    ("icon-maskable-512.png", "512x512", "maskable"),
)


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    content = {
        "id": home,
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,  # a launcher cuts it to fit
        "description": _("Honest hints. No accounts, ads or trackers."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "categories": ["games"],
        "theme_color": files.theme_colour(),
        "background_color": files.theme_colour(),
        "icons": [
            {"src": static(f"img/{name}"), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for name, sizes, purpose in _ICONS
        ],
        "shortcuts": [
            {"name": _("Continue"), "url": reverse("play")},
            {"name": _("Daily deal"), "url": reverse("daily")},
        ],
    }
    compact = {"ensure_ascii": False, "separators": (",", ":")}
    return JsonResponse(
        content, content_type="application/manifest+json", json_dumps_params=compact
    )


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the release, which is how a browser learns of a new one."""
    app = {
        "release": settings.RELEASE,
        "policy": POLICY,
        "static": settings.STATIC_URL,
        "files": files.kept(),
        **routes.for_worker(),
    }
    return render(None, "offline/sw.js", {"app": json.dumps(app)}, "text/javascript; charset=utf-8")


@require_safe
def table_shell(request: HttpRequest) -> HttpResponse:
    """The ordinary table, whose cards the script lays out for whichever game the address names."""
    player = player_of(request)
    if player.today >= days.FIRST_DAY:
        with suppress(limits.PastLimit):  # the other games can do without it
            publishing.on_demand(player.today)
    context = blank_context(request) | {
        "series": Series(player.profile_id).for_script(),
        "knowledge": shell.knowledge(player),
        "crowns": summaries.for_script(summaries.won_days(player.profile_id), player.today),
    }
    return render(request, "offline/shell.html", context)


@require_safe
def days_to_hold(request: HttpRequest) -> HttpResponse:
    """It may take a second to publish them, so only a page that is idle asks."""
    return JsonResponse(held_days.hand_out(player_of(request).today))


@require_safe
def no_connection(request: HttpRequest) -> HttpResponse:
    words = {"title": _("Offline"), "message": _("This needs a connection.")}
    return render(request, "error.html", words | {"way_on": "reload"})
