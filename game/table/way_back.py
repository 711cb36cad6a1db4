"""The table that a page was opened from. With a script, static/js/way-back.js knows better."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve

_TABLES = {"deal", "daily", "day", "practice", "strict", "puzzle", "drill", "table"}
_NAMES_THE_GAME = {"cells", "game", "challenge"}


def table_left(request: HttpRequest) -> str:
    """Its address, without the menu that was open. Empty if the player came from elsewhere.
    A page that follows a form is told of it by `?table=`."""
    try:
        referrer = urlsplit(request.GET.get("table") or request.headers.get("Referer", ""))
        is_ours = referrer.netloc in ("", request.headers.get("Host"))
        if not is_ours or resolve(referrer.path).url_name not in _TABLES:
            return ""
    except (Resolver404, ValueError):
        return ""
    query = urlencode([pair for pair in parse_qsl(referrer.query) if pair[0] in _NAMES_THE_GAME])
    return f"{referrer.path}?{query}" if query else referrer.path
