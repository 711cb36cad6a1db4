import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import DataError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts_local import profiles

from . import limits
from .limits import searches
from .limits.outages import WriteBreaker
from .views.errors import error_page, with_retry_after

logger = logging.getLogger(__name__)

_OUTAGE_RETRY = 3  # seconds


class ExplainLimits:
    """Holds a request to the limits. One that is past them, or that the database fails, is
    answered with a plain sentence."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.breaker = WriteBreaker()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # This comes before the CSRF check, which is the first to read the body.
        if _is_too_large(request):
            return error_page(request, 413, str(limits.TooLarge()))
        if "HTTP_TRANSFER_ENCODING" in request.META:  # Django would take the body to be empty
            return error_page(request, 411, _("That request could not be read."))
        issuer = partial(searches.permit_for, request)
        with connection.execute_wrapper(self.breaker), searches.permits_from(issuer):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, profiles.Closed):  # merged or deleted just now: a retry will find out
            error = limits.Busy()
        if isinstance(error, limits.PastLimit):
            response = error_page(request, error.status, str(error))
            return with_retry_after(response, error.retry_after)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", str(error).partition("\n")[0])
            message = _("The server can’t reach its saved games just now. Try again in a moment.")
            return with_retry_after(error_page(request, 503, message), _OUTAGE_RETRY)
        if isinstance(error, DataError) and request.path_info.startswith("/admin/"):
            # Our own views let no NUL reach PostgreSQL, but Django's admin does.
            return error_page(request, 400, _("That request could not be read."))
        return None


def _is_too_large(request: HttpRequest) -> bool:
    with suppress(ValueError):  # Django reads no body if the length is not a number
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length > limits.MAX_REQUEST_BYTES:
            return not _is_import(request)  # which has a limit of its own
    return False


def _is_import(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).view_name == "import"
    except Resolver404:
        return False
