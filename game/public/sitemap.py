"""Every public page in every language."""

from functools import cache

from django.contrib.sitemaps import Sitemap
from django.template.loader import render_to_string
from django.utils.html import escape

from .addresses import path_of
from .pages import PAGES

_PROTOCOL, _DOMAIN = "https", "origin.invalid"  # they stand for those of the request


class _PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True
    protocol = _PROTOCOL

    def items(self) -> list[str]:
        return list(PAGES)

    def _location(self, item: tuple[str, str], force_lang_code: str | None = None) -> str:
        """Django's own activates each language, whose catalogues would cost a worker 30 MB."""
        route, language = item
        return path_of(route, force_lang_code or language)

    def get_domain(self, site: object = None) -> str:
        return _DOMAIN


def sitemap_xml(origin: str) -> bytes:
    return _for_any_origin().replace(f"{_PROTOCOL}://{_DOMAIN}".encode(), escape(origin).encode())


@cache
def _for_any_origin() -> bytes:
    """Made once: each page in each language names all the others, which is many thousand links."""
    return render_to_string("sitemap.xml", {"urlset": _PublicPages().get_urls()}).encode()
