import logging
import re
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import DataError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts_local import profiles
from accounts_local.language import language
from freecell.server.policy import Handler
from freecell.server.proxy import is_localhost

from . import limits
from .limits import searches
from .limits.outages import WriteBreaker
from .maintenance import damage
from .player_data import MAX_IMPORT_BYTES, errors
from .views import data, proxies
from .views.errors import error_page, with_retry_after
from .views.fragments import signed

logger = logging.getLogger(__name__)

_OUTAGE_RETRY = 3  # seconds


def check_proxy_headers(get_response: Handler) -> Handler:
    """It comes before Django's security and CSRF checks, which trust the proxy to be right."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        lacks_proto = settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_PROTO" not in meta
        if lacks_proto and not _is_exempt(request):  # a redirect would come back the same
            return language(_explain_missing_proto)(request)
        if settings.SITE_URL and "HTTP_X_FORWARDED_PROTO" in meta and is_localhost(request):
            # By default, nginx sends our own address as the host. Links need the site's.
            meta["HTTP_HOST"] = settings.SITE_URL.partition("://")[2]
        # With `Referrer-Policy: no-referrer`, a browser withholds the origin of our own forms.
        if meta.get("HTTP_ORIGIN") == "null" and meta.get("HTTP_SEC_FETCH_SITE") == "same-origin":
            meta["HTTP_ORIGIN"] = settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
        return get_response(request)

    return middleware


def _is_exempt(request: HttpRequest) -> bool:
    """From being sent to HTTPS, as health checks are."""
    path = request.path_info.lstrip("/")
    return any(re.search(pattern, path) for pattern in settings.SECURE_REDIRECT_EXEMPT)


def _explain_missing_proto(request: HttpRequest) -> HttpResponse:
    # Plain text, since the styles would be refused too. The script keeps its moves on a 421.
    text = proxies.explain(proxies.NO_PROTO)
    return signed(HttpResponse(text, "text/plain; charset=utf-8", 421))


class ExplainLimits:
    """Holds a request to the limits. One that is past them, or that the database fails, is
    answered with a plain sentence."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.breaker = WriteBreaker()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # This comes before the CSRF check, which is the first to read the body.
        length = _length_of(request)
        # The lowest limit comes first, so that a move looks none up.
        if length > limits.MAX_REQUEST_BYTES and length > (most := body_limit(request.path_info)):
            if most == MAX_IMPORT_BYTES:
                return data.refuse_file(request, errors.TooLarge())
            return error_page(request, 413, str(limits.TooLarge()))
        issuer = partial(searches.permit_for, request)
        with connection.execute_wrapper(self.breaker), searches.permits_from(issuer):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, profiles.Closed):  # merged or deleted just now: a retry will find out
            error = limits.Busy()
        if isinstance(error, limits.PastLimit):
            response = error_page(request, error.status, str(error))
            return with_retry_after(response, error.retry_after)
        if damage.notice(error) or isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", str(error).partition("\n")[0])
            message = _("The server can’t reach its saved games just now. Try again in a moment.")
            return with_retry_after(error_page(request, 503, message), _OUTAGE_RETRY)
        if isinstance(error, DataError) and request.path_info.startswith("/admin/"):
            # Our own views let no NUL reach PostgreSQL, but Django's admin does.
            return error_page(request, 400, _("That request could not be read."))
        return None


def body_limit(path: str) -> int:
    """In bytes."""
    return MAX_IMPORT_BYTES if path == reverse("import") else limits.MAX_REQUEST_BYTES


def _length_of(request: HttpRequest) -> int:
    with suppress(ValueError):
        return int(request.META.get("CONTENT_LENGTH") or 0)
    return 0  # as Django takes it
