"""The settings page, which also holds the ways to a player's data."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts_local import devices, keys
from accounts_local.players import player_of
from game.player_data import MAX_IMPORT_BYTES, MAX_IMPORT_MEGABYTES, errors
from game.preferences import themes
from game.preferences.form import GROUPS, SETTINGS, SettingsForm

from .errors import error_page
from .fragments import HtmxRequest, asks_then_acts

_LONGEST_ADDRESS = 300


@asks_then_acts
def settings(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return render_settings(request)
    player = player_of(request)
    form = SettingsForm(request.POST, player.profile_id)
    if not form.is_valid():
        if request.htmx:
            return error_page(request, 400, form.problem)
        return render_settings(request, problem=form.problem, status=400)
    if changes := dict(form.chosen.items() - player.preferences._asdict().items()):
        player.prefer(**changes)
    if request.htmx:
        return HttpResponse(status=204)
    messages.success(request, _("Saved."))
    table = request.POST.get("table", "")[:_LONGEST_ADDRESS]
    return redirect(reverse("settings", query={"table": table} if table else None))


def render_settings(request: HttpRequest, *, problem: str = "", status: int = 200) -> HttpResponse:
    player = player_of(request)
    chosen = player.preferences._asdict()
    rows = {k: {"name": k, "value": chosen[k], **vars(row)} for k, row in SETTINGS.items()}
    offers = themes.offers(player.profile_id)
    context = {
        **{title: [rows[name] for name in group] for title, group in GROUPS.items()},
        "themes": offers,
        "locked": [offer for offer in offers if offer.how_to_earn],
        "key": keys.of(player.profile_id).first(),
        "devices": sorted(devices.of(player.profile_id), key=lambda d: d.pk != player.token_hash),
        "max_bytes": MAX_IMPORT_BYTES,
        "max_megabytes": MAX_IMPORT_MEGABYTES,
        "too_large": errors.TooLarge(),
        "problem": problem,
    }
    return render(request, "settings/page.html", context, status=status)
