"""Your data: taking it out, bringing it in, resetting and deleting it, and what is kept."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from accounts_local.middleware import COOKIE_AGE
from accounts_local.players import player_of
from freecell.server.proxy import client_network
from game import player_data
from game.deals import choice
from game.models import Member
from game.player_data import erasing, errors, exporting, importing
from game.records import totals

from .settings import render_settings

asks_then_acts = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    name = f"freecell-{timezone.now().date()}.json"
    return StreamingHttpResponse(
        exporting.export(player_of(request).profile_id),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@csrf_exempt  # until the size is known: the check reads the whole body. `_import` makes it.
@asks_then_acts
def import_(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("settings")
    try:
        length = int(request.headers.get("Content-Length", ""))
    except ValueError:
        length = 0  # as Django takes it
    if length > player_data.MAX_IMPORT_BYTES:
        return _refuse(request, errors.TooLarge())
    return _import(request)


@csrf_protect
def _import(request: HttpRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    try:
        if upload is None or upload.file is None:
            raise errors.NotAnExport
        count = importing.import_file(
            player_of(request), upload.file, address=client_network(request)
        )
    except errors.BadFile as error:
        return _refuse(request, error)
    news = ngettext("Imported %(count)s new game.", "Imported %(count)s new games.", count)
    messages.success(request, news % {"count": count})
    return redirect("settings")


def _refuse(request: HttpRequest, error: errors.BadFile) -> HttpResponse:
    problem = " ".join([str(error), _("Nothing was changed.")])
    return render_settings(request, problem=problem, status=error.status)


@asks_then_acts
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "data/reset.html")
    if profile_id := player_of(request).profile_id:
        totals.reset(profile_id)
    messages.success(request, _("Your statistics start again from now."))
    return redirect("statistics")


@asks_then_acts
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        memberships = Member.objects.filter(profile=player_of(request).profile_id or 0)
        return render(request, "data/delete.html", {"is_in_a_group": memberships.exists()})
    erasing.delete_everything(player_of(request))
    messages.success(request, _("Everything has been deleted."), extra_tags="erased")
    response = redirect("settings")
    choice.keep(request, response, choice.Choice())
    response["Clear-Site-Data"] = '"storage"'  # browsers honour it only over HTTPS
    return response


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "cookie_days": COOKIE_AGE.days,
        "keep_days": settings.KEEP_PROFILES_DAYS,
        "contact": settings.CONTACT,
        "has_groups": settings.GROUPS,
    }
    return render(request, "data/privacy.html", context)
