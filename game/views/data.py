"""Your data: taking it out, bringing it in, resetting and deleting it, and what is kept."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts_local import devices, keys, zones
from accounts_local.language import ARRIVAL_COOKIE
from accounts_local.middleware import COOKIE_AGE
from accounts_local.players import COOKIE, VISITOR_COOKIE, player_of
from freecell.server.messages import CookieStorage
from game.deals import choice
from game.models import Member
from game.play import resets
from game.player_data import erasing, errors, exporting, importing

from .fragments import asks_then_acts, go_to, signed
from .settings import render_settings


@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    name = f"freecell-{timezone.now().date()}.json"
    return StreamingHttpResponse(
        exporting.export(player_of(request).profile_id),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@asks_then_acts
def import_(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("settings")
    player, upload = player_of(request), request.FILES.get("file")
    try:
        if upload is None or upload.file is None:
            raise errors.NotAnExport
        count = importing.import_file(player, upload.file, address=player.address)
    except errors.BadFile as error:
        return refuse_file(request, error)
    news = ngettext("Imported %(count)s new game.", "Imported %(count)s new games.", count)
    messages.success(request, news % {"count": count})
    return go_to(request, "settings")


def refuse_file(request: HttpRequest, error: errors.BadFile) -> HttpResponse:
    problem = " ".join([str(error), _("Nothing was changed.")])
    return signed(render_settings(request, problem=problem, status=error.status))


@asks_then_acts
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "data/reset.html")
    if profile_id := player_of(request).profile_id:
        resets.reset(profile_id)
    messages.success(request, _("Your statistics start again from now."))
    return redirect("statistics")


@asks_then_acts
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        profile_id = player_of(request).profile_id
        context = {
            "is_in_a_group": Member.objects.filter(profile=profile_id or 0).exists(),
            "has_other_ways_in": devices.of(profile_id).count() + keys.of(profile_id).count() > 1,
        }
        return render(request, "data/delete.html", context)
    erased_at = erasing.delete_everything(player_of(request))
    messages.success(request, _("Everything has been deleted."), extra_tags=str(erased_at))
    response = redirect("settings")
    choice.keep(request, response, choice.Choice())
    response["Clear-Site-Data"] = '"storage"'  # browsers honour it only over HTTPS
    return response


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "cookie_days": COOKIE_AGE.days,
        "cookie_names": [
            COOKIE,
            VISITOR_COOKIE,
            settings.CSRF_COOKIE_NAME,
            settings.LANGUAGE_COOKIE_NAME,
            ARRIVAL_COOKIE,
            CookieStorage.cookie_name,
            choice.COOKIE,
            zones.COOKIE,
        ],
        "keep_days": settings.KEEP_PROFILES_DAYS,
        "contact": settings.CONTACT,
        "has_groups": settings.GROUPS,
    }
    return render(request, "data/privacy.html", context)
