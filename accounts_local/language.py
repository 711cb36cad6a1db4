"""The language of a request: the one in its address, else the player's choice, else that of the
address by which they last arrived, else the browser's, else English."""

import re
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from freecell.config.languages import ALIASES
from freecell.server.policy import Handler

from .middleware import COOKIE_AGE, is_opened_page
from .players import COOKIE, VISITOR_COOKIE

# Apart from the choice's cookie, so that no link can overwrite a choice.
ARRIVAL_COOKIE = "freecell_arrived_in"
_PREFIX = re.compile(
    r"/([a-z]{2,3}(?:[-_]han[st])?(?:[-_](?:[a-z]{2}|\d{3}))?)(?:/|\Z)", re.I | re.A
)


def language(get_response: Handler) -> Handler:
    """In place of Django's LocaleMiddleware, which does not know `no`, `tl` or `iw`."""
    spoken = frozenset(code for code, _ in settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        prefix = found[1] if (found := _PREFIX.match(request.path_info)) else ""
        if prefix and prefix not in spoken and (moved := _to_our_code(request, prefix, spoken)):
            return moved
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) or _earlier_choice(request)
        arrived = prefix if prefix in spoken else request.COOKIES.get(ARRIVAL_COOKIE, "")
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:200]
        known = (code for code in (prefix, chosen, arrived) if code in spoken)
        code = next(known, "") or _best(asked, spoken) or settings.LANGUAGE_CODE
        # Our part of the admin is in English, so Django's is too, rather than half a sentence.
        translation.activate("en" if request.path_info.startswith("/admin/") else code)
        response = get_response(request)
        response.headers.setdefault("Content-Language", translation.get_language() or code)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        if chosen in spoken:
            _renew(request, response, chosen)
        elif arrived in spoken and is_opened_page(request) and response.status_code < 400:
            _set_cookie(request, response, ARRIVAL_COOKIE, arrived)
        return response

    return middleware


def remember(request: HttpRequest, response: HttpResponse, code: str) -> None:
    _set_cookie(request, response, settings.LANGUAGE_COOKIE_NAME, code)
    if ARRIVAL_COOKIE in request.COOKIES:
        response.delete_cookie(ARRIVAL_COOKIE, samesite="Lax")


def _set_cookie(request: HttpRequest, response: HttpResponse, name: str, code: str) -> None:
    secure = request.is_secure()
    response.set_cookie(name, code, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def _to_our_code(request: HttpRequest, prefix: str, spoken: frozenset[str]) -> HttpResponse | None:
    """From `/pt-BR/rules/` to `/pt/rules/`, if there is such a page."""
    if not (code := _best(prefix, spoken)):
        return None
    path = f"/{code}{request.path_info.removeprefix(f'/{prefix}').removesuffix('/')}/"
    with translation.override(code):  # the routes know only the active language's prefix
        if not is_valid_path(path):
            return None
    query = request.GET.urlencode()
    return HttpResponsePermanentRedirect(f"{path}?{query}" if query else path)


def _earlier_choice(request: HttpRequest) -> str:
    """Up to 1.1.0 it was stored under Django's name. In a browser that is new here, or has been
    here since, a cookie of that name is another app's."""
    cookies = request.COOKIES
    has_been_here = COOKIE in cookies or VISITOR_COOKIE in cookies
    is_ours = has_been_here and settings.CSRF_COOKIE_NAME not in cookies
    return cookies.get("django_language", "") if is_ours else ""


def _renew(request: HttpRequest, response: HttpResponse, code: str) -> None:
    """Only with a page, since a late reply in the background could undo a newer choice; or with
    a browser's first CSRF cookie, after which its earlier choice is no longer read."""
    is_first_token = settings.CSRF_COOKIE_NAME in response.cookies.keys() - request.COOKIES.keys()
    is_due = is_opened_page(request) or is_first_token
    if is_due and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
        remember(request, response, code)


@lru_cache(maxsize=1024)
def _best(header: str, spoken: frozenset[str]) -> str:
    for tag, quality in parse_accept_lang_header(header.replace("_", "-")):
        parts = tag.lower().split("-")
        for length in range(len(parts) if quality else 0, 0, -1):
            prefix = "-".join(parts[:length])
            if (code := ALIASES.get(prefix, prefix)) in spoken:
                return code
    return ""
