"""Tells the service worker whether the pages that it has kept are still this player's."""

import hashlib

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from accounts_local.players import Player
from freecell.server.policy import Handler
from game.deals import choice

HEADER = "FreeCell-Edition"


def mark_edition(get_response: Handler) -> Handler:
    """Mark a player's page `release:owner:look`. The owner is empty until there is a profile."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        player: Player | None = vars(request).get("player")
        is_page = response.status_code == 200 and "html" in response.get("Content-Type", "")
        if player and request.method == "GET" and is_page:
            response[HEADER] = f"{settings.RELEASE}:{_owner(player)}:{_look(request, player)}"
        return response

    return middleware


def _owner(player: Player) -> str:
    if player.profile_id is None:
        return ""
    return salted_hmac(HEADER, str(player.profile_id), algorithm="sha256").hexdigest()[:10]


def _look(request: HttpRequest, player: Player) -> str:
    """A page with a message has none: it follows some change, and must not be shown again."""
    if get_messages(request):
        return ""
    site = (settings.SITE_NAME, settings.GROUPS, settings.CONTACT)  # these change within a release
    look = f"{get_language()} {player.preferences} {player.zone} {choice.of(request).name} {site}"
    return hashlib.sha256(look.encode()).hexdigest()[:10]
