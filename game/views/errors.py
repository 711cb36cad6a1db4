"""Error pages that look like the game. A script gets the sentence alone."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from accounts_local.preferences import Preferences
from game.text import words

from . import proxies
from .fragments import signed


def error_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if HtmxDetails(request):  # an error may come before the middleware that sets `request.htmx`
        return signed(HttpResponse(message, "text/plain; charset=utf-8", status))
    # The database may be what failed, and a crawler's 404 should cost it nothing.
    context = {"status": status, "message": message, "preferences": Preferences()}
    return render(request, "error.html", context, status=status)


def refuse_typed(
    request: HttpRequest, page: str, typed: str, status: int, error: str
) -> HttpResponse:
    """The page of a form with one field again, with what was typed and what is wrong with it."""
    return signed(render(request, page, {"typed": typed, "error": error}, status=status))


def with_retry_after(response: HttpResponse, seconds: int | None) -> HttpResponse:
    if seconds:
        response["Retry-After"] = seconds
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # The script takes a 400 for a fault of one game's, and does not soon try again.
    misdirected = isinstance(exception, DisallowedHost) and HtmxDetails(request)
    return error_page(request, 421 if misdirected else 400, _("That request could not be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, _("There is no page here."))


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, _("Something went wrong on our side. Try again in a moment."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if fault := proxies.explain_refused_origin(request):
        return error_page(request, 403, fault)
    if not request.COOKIES:
        return error_page(request, 403, words.say("noCookies"))
    return out_of_date(request, 403)


def out_of_date(request: HttpRequest, status: int) -> HttpResponse:
    return error_page(request, status, _("This page is out of date. Reload it and try again."))
