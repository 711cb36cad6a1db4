"""What monitors, crawlers and checks of the connection ask for."""

import logging

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from accounts_local.models import Profile
from game.maintenance import damage, upkeep
from game.public.addresses import origin
from game.public.sitemap import sitemap_xml

from .fragments import signed

logger = logging.getLogger(__name__)

# A crawler can't read the `noindex` of a page that is named here. So these are only the pages that
# are endless or cost a search, and those that hold nothing for it: a login, a 404, or a link that
# soon expires. Deal links stay open, because link previews obey this file. A rule that ended in "?"
# would lose it in some parsers, and hide the public page too.
_ROBOTS = """\
User-agent: *
Disallow: /admin/
Disallow: /calendar/?month=
Disallow: /deals/?from=
Disallow: /*/deals/?from=
Disallow: /drills/
Disallow: /games/
Disallow: /new/
Disallow: /play/
Disallow: /practice/
Disallow: /races/deal/
Disallow: /solve/?deal=
Disallow: /solve/?position=
Disallow: /*solve/?*
Disallow: /strict/
Disallow: /transfer/
"""
_TEXT = "text/plain; charset=utf-8"


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    return _verdict(_silence() or _damage())


@require_safe
def upkeep_health(request: HttpRequest) -> HttpResponse:
    """Anyone can ask, so it only looks up what the upkeep and other requests have found."""
    try:
        return _verdict(_damage() or ("a backup is overdue" if upkeep.is_backup_overdue() else ""))
    except Error as error:
        return _verdict(_no_answer(error))


def _verdict(trouble: str) -> HttpResponse:
    return HttpResponse(f"{trouble or 'ok'}\n", _TEXT, status=503 if trouble else 200)


def _damage() -> str:
    return "the database is damaged" if damage.is_known() else ""


def _silence() -> str:
    try:
        Profile.objects.exists()  # a real table: `SELECT 1` never opens SQLite's file
    except Error as error:
        return _no_answer(error)
    return ""


def _no_answer(error: Error) -> str:
    damage.notice(error)
    logger.error("The database does not answer: %s", error)
    return "the database does not answer"


@require_safe
def reachable(request: HttpRequest) -> HttpResponse:
    """A page's script asks here whether its requests get through. /healthz would not do: a sign-in
    proxy often lets that through for monitors."""
    return signed(_verdict(_silence()))  # damage elsewhere in the database need not stop play


@require_safe
@cache_control(max_age=24 * 3600)
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(f"{_ROBOTS}\nSitemap: {origin(request)}{reverse('sitemap')}\n", _TEXT)


@require_safe
@cache_control(max_age=24 * 3600)
@etag(lambda request: f"{settings.RELEASE}-{origin(request)}")
def sitemap(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sitemap_xml(origin(request)), "application/xml")
