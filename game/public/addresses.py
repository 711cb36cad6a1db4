"""A public page has its plain address, which is in the reader's language, and one for each
language: `/rules/` and `/de/rules/`."""

from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path, reverse

from .pages import PAGES

NAMESPACE = "in-language"  # so that `reverse` gives the plain address


def in_each_language(routes: Iterable[URLPattern | URLResolver]) -> list[URLPattern | URLResolver]:
    """The public ones among these routes again, under a language's code."""
    public = [route for route in routes if isinstance(route, URLPattern) and route.name in PAGES]
    return [*i18n_patterns(path("", include((public, NAMESPACE))))]


def route_name(request: HttpRequest) -> str:
    """The same at each of a page's addresses."""
    match = request.resolver_match
    return match.view_name.removeprefix(f"{NAMESPACE}:") if match else ""


@cache
def path_of(route: str, language: str | None = None) -> str:
    """`translate_url` would load each language's catalogues, to add two letters."""
    return f"/{language}{reverse(route)}" if language else reverse(route)


def origin(request: HttpRequest) -> str:
    """Unless the operator has named it, it is whatever the request says. So nothing that holds it
    may be remembered for another request."""
    try:
        return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:  # the page that says so has a head too
        return ""
