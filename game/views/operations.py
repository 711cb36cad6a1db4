"""What monitors, crawlers and checks of the connection ask for."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts_local.models import Profile
from game.maintenance import damage, upkeep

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
    return HttpResponse(_ROBOTS, _TEXT)
