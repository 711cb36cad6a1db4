"""Says what is wrong with the proxy in front, and which setting mends it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from freecell.server.proxy import warn_once

NO_PROTO = gettext_noop(
    # Translators: For whoever runs the site. Leave "X-Forwarded-Proto: https" as it is.
    "This site’s proxy does not say that it uses HTTPS. Whoever runs it must have it send the "
    "header X-Forwarded-Proto: https."
)
UNDECLARED = gettext_noop(
    # Translators: For whoever runs the site. Leave the settings at the end as they are.
    "This site is behind a proxy that the game has not been told of. Whoever runs it must set "
    "FREECELL_PROXIES=1 and FREECELL_URL=%(address)s"
)


def explain_refused_origin(request: HttpRequest) -> str:
    """Empty unless it is the proxy that makes the browser's address differ from ours."""
    origin = request.headers.get("Origin", "")
    try:
        scheme, host = urlsplit(origin)[:2]
    except ValueError:
        return ""
    is_same_host = host == request.headers.get("Host")
    is_our_page = is_same_host or request.headers.get("Sec-Fetch-Site") == "same-origin"
    if not is_our_page or not host or origin == settings.SITE_URL:
        return ""
    if is_same_host and scheme == request.scheme:
        return ""
    lacks_proto = is_same_host and settings.TRUSTED_PROXIES and scheme == "https"
    return explain(NO_PROTO if lacks_proto else UNDECLARED, address=origin[:200])


def explain(fault: str, address: str = "") -> str:
    warn_once(fault, address=address)
    return _(fault) % {"address": address}
