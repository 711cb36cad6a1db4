"""What monitors, crawlers and checks of the connection ask for."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts_local.models import Profile

from .fragments import signed

logger = logging.getLogger(__name__)

# Deal links stay open, because link previews obey this file.
_ROBOTS = """\
User-agent: *
Disallow: /admin/
Disallow: /calendar/?
Disallow: /connect/
Disallow: /deals/?
Disallow: /games/
Disallow: /new/
Disallow: /play/
Disallow: /practice/
Disallow: /solve/?
Disallow: /transfer/
"""
_TEXT = "text/plain; charset=utf-8"


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Profile.objects.exists()  # a real table: `SELECT 1` never opens SQLite's file
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return HttpResponse("the database does not answer\n", _TEXT, status=503)
    return HttpResponse("ok\n", _TEXT)


def reachable(request: HttpRequest) -> HttpResponse:
    """A page's script asks here whether its requests get through. /healthz would not do: a sign-in
    proxy often lets that through for monitors."""
    return signed(health(request))


@require_safe
@cache_control(max_age=24 * 3600)
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, _TEXT)
