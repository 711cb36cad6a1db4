"""What a page's head tells search engines and link previews."""

import re
from functools import cache
from html import escape
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from game.text import local

from .addresses import NAMESPACE, origin, path_of, route_name
from .pages import PAGES

_NOINDEX = SafeString('<meta name="robots" content="noindex, nofollow">')
_ADDED_BY_OTHER_SITES = re.compile(r"utm_\w+|\w+clid|ref")  # to count their own links' clicks


class Listing(NamedTuple):
    """Where it has no title or description, the page's template gives its own."""

    title: str = ""
    description: str = ""
    tags: SafeString = _NOINDEX


def of(request: HttpRequest) -> Listing:
    match, route = request.resolver_match, route_name(request)
    if not match or request.method not in ("GET", "HEAD"):
        return Listing()
    # A query makes another page of it: one player's, or one of an endless row.
    is_plain = all(map(_ADDED_BY_OTHER_SITES.fullmatch, request.GET))
    if route == "deal":
        return _of_deal(request, match.kwargs["number"], is_plain=is_plain)
    if route not in PAGES or not is_plain:
        return Listing()
    site = escape(origin(request))
    url = site + path_of(route, get_language() if match.namespace == NAMESPACE else None)
    tags = _own_address(url, url) + site.join(_alternates(route))
    return Listing(*_words(route, settings.SITE_NAME), SafeString(tags))


def _of_deal(request: HttpRequest, typed: str, *, is_plain: bool) -> Listing:
    """A deal has one address for all languages, since its first visit has no bytes to spare."""
    try:
        number = read_deal_number(typed)
    except Unreadable:
        return Listing()
    site = escape(origin(request))
    url = site + reverse("deal", args=[number])
    if is_plain:
        tags = _own_address(url, url)
    else:  # a preview that went by the canonical link would lose the challenge
        tags = _own_address(url, site + escape(request.get_full_path())) + _NOINDEX
    # Translators: Shown under a link to one numbered deal, in a search engine or a message.
    description = _("Play deal %(number)s of FreeCell solitaire.") % {"number": number}
    return Listing("", description, SafeString(tags))


def _own_address(canonical: str, previewed: str) -> str:
    return (
        f'<link rel="canonical" href="{canonical}"><meta property="og:url" content="{previewed}">'
    )


@local.per_language
def _words(route: str, site_name: str) -> tuple[str, str]:
    title, description = str(PAGES[route].title), str(PAGES[route].description)
    return title if site_name in title else f"{title} · {site_name}", description


@cache
def _alternates(route: str) -> list[str]:
    """The links to the page in each language, cut wherever the origin goes."""
    paths = {code: path_of(route, code) for code, _name in settings.LANGUAGES}
    links = (
        f'<link rel="alternate" hreflang="{code}" href="ORIGIN{path}">'
        for code, path in (paths | {"x-default": path_of(route)}).items()
    )
    return "".join(links).split("ORIGIN")
