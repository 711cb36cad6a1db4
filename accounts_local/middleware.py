from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from freecell.server.policy import Handler

from . import devices
from .players import COOKIE, VISITOR_COOKIE, Player

COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow


def profile_cookie(get_response: Handler) -> Handler:
    """Set and renew the profile's cookie. It is not the session's cookie, which lasts two weeks
    and is wiped when an admin logs out. No answer is cached, unless its view allows it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Browsers show a `no-cache` page again on Back, with its old settings and figures.
        response.headers.setdefault("Cache-Control", "private, no-store")
        player: Player | None = vars(request).get("player")
        is_shared = "public" in response["Cache-Control"]  # a cache would hand the token to others
        if player and not is_shared and (name := _cookie_to_set(request, player)):
            secure = request.is_secure()
            response.set_cookie(
                name, player.token, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
            )
            if name == COOKIE and VISITOR_COOKIE in request.COOKIES:
                response.delete_cookie(VISITOR_COOKIE, samesite="Lax")
            if player.is_known and is_opened_page(request):
                devices.note_renewal(player.token_hash)
        return response

    return middleware


def is_opened_page(request: HttpRequest) -> bool:
    """As against what a script or the service worker asks for by itself, which accepts anything."""
    return request.method == "GET" and "text/html" in request.META.get("HTTP_ACCEPT", "")


def _cookie_to_set(request: HttpRequest, player: Player) -> str | None:
    """A request with no cookies may come from a browser that has them: from another site's form,
    or from a tab that Safari has restored. So a new token goes into a cookie of its own, and moves
    to the profile's once it opens one. Only a POST makes a profile, and by passing the CSRF check
    a POST has shown that it carries the browser's cookies."""
    if player.has_started_afresh:
        return COOKIE
    if player.is_known:
        # Safari cuts a cookie's life to a week if a request in the background sets it from another
        # network than the page's. The first move must set it, so the next page renews it.
        is_due = is_opened_page(request) and player.renewed_on != timezone.now().date()
        return COOKIE if is_due or request.COOKIES.get(COOKIE) != player.token else None
    return VISITOR_COOKIE if player.is_new and request.method == "GET" else None
