"""The language of a request: the player's choice, else the browser's, else English."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from freecell.config.languages import ALIASES
from freecell.server.policy import Handler

from .middleware import COOKIE_AGE, is_opened_page
from .players import COOKIE, VISITOR_COOKIE


def language(get_response: Handler) -> Handler:
    """In place of Django's LocaleMiddleware, which does not know `no`, `tl` or `iw`."""
    spoken = frozenset(code for code, _ in settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) or _earlier_choice(request)
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:200]
        code = chosen if chosen in spoken else _best(asked, spoken)
        # Our part of the admin is in English, so Django's is too, rather than half a sentence.
        translation.activate("en" if request.path_info.startswith("/admin/") else code)
        response = get_response(request)
        response.headers.setdefault("Content-Language", translation.get_language() or code)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        if chosen == code:
            _renew(request, response, code)
        return response

    return middleware


def remember(request: HttpRequest, response: HttpResponse, code: str) -> None:
    name, secure = settings.LANGUAGE_COOKIE_NAME, request.is_secure()
    response.set_cookie(name, code, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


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
    return settings.LANGUAGE_CODE
