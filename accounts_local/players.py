"""Who is asking. A first visit gets a token and writes nothing; a first POST makes the profile."""

import json
import weakref
from datetime import UTC, date, tzinfo
from functools import cached_property
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction
from django.http import HttpRequest
from django.utils import timezone

from freecell.server.proxy import client_network

from . import devices, tokens, zones
from .allowances import Rate
from .models import Profile
from .preferences import Preferences

COOKIE = "freecell_profile"
VISITOR_COOKIE = "freecell_visitor"  # holds a token until it opens a profile
NEW_PROFILES = Rate("profiles", amount=10_000, seconds=3_600)  # for each address

# Every move asks this, and the ORM takes ten times as long to say it.
_FIND = (
    "SELECT p.id, p.preferences, p.seen_on, d.seen_on, d.renewed_on FROM accounts_local_profile p"
    " JOIN accounts_local_device d ON d.profile_id = p.id WHERE d.token_hash = %s"
)


class _Found(NamedTuple):
    profile_id: int | None = None
    preferences: Preferences = Preferences()
    renewed_on: date | None = None


class Player:
    def __init__(self, request: HttpRequest) -> None:
        self._request: HttpRequest = weakref.proxy(request)  # which holds this in turn
        cookies = (request.COOKIES.get(name, "") for name in (COOKIE, VISITOR_COOKIE))
        sent = next(filter(tokens.is_token, cookies), None)
        self.token, self.is_new = sent or tokens.new_token(), sent is None
        self.has_started_afresh = False

    @property
    def profile_id(self) -> int | None:
        return self._found.profile_id

    @property
    def preferences(self) -> Preferences:
        return self._found.preferences

    @property
    def zone(self) -> tzinfo:
        """In which their days turn."""
        return zones.of(self._request) if self.preferences.midnight == "own" else UTC

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def token_hash(self) -> str:
        return tokens.digest(self.token)

    @property
    def renewed_on(self) -> date | None:
        return self._found.renewed_on

    @property
    def address(self) -> str:
        """The one that limits count against."""
        return client_network(self._request)

    @property
    def is_known(self) -> bool:
        """Whether this request has found or made a profile. It asks the database nothing."""
        return "_found" in vars(self) and self.profile_id is not None

    def has_moved(self) -> bool:
        """Look the profile up again. Returns whether a merge or a deletion has changed it."""
        was, self._found = self.profile_id, self._find()
        return self.profile_id != was

    def ensure_profile(self) -> int:
        """The profile's id, made now if there is none. Only a POST may call this.

        Raises `PastLimit` if the address has made too many.
        """
        if self.profile_id is not None:
            return self.profile_id
        token_hash, address, today = self.token_hash, self.address, timezone.now().date()
        name = devices.name_of(self._request)
        NEW_PROFILES.check(address)
        try:
            with transaction.atomic():
                profile = Profile.objects.create(seen_on=today)
                profile.devices.create(token_hash=token_hash, name=name, seen_on=today)
                NEW_PROFILES.spend(address)
        except IntegrityError:  # a retry or a second tab got there first
            profile = Profile.objects.get(devices=token_hash)
        self._found = _Found(profile.pk, Preferences.from_stored(profile.preferences))
        return profile.pk

    def prefer(self, **changes: str) -> None:
        """Change some preferences, which the caller has checked, and keep the others."""
        profile_id = self.ensure_profile()
        with transaction.atomic():
            profile = Profile.objects.select_for_update().get(pk=profile_id)
            profile.preferences |= changes
            profile.save(update_fields=["preferences"])
        self._found = self._found._replace(preferences=Preferences.from_stored(profile.preferences))

    def start_afresh(self) -> None:
        """Give this browser a new token, which opens no profile yet."""
        self.token, self.is_new, self._found = tokens.new_token(), True, _Found()
        self.has_started_afresh = True

    @cached_property
    def _found(self) -> _Found:
        return _Found() if self.is_new else self._find()

    def _find(self) -> _Found:
        with connection.cursor() as cursor:
            cursor.execute(_FIND, [self.token_hash])
            row = cursor.fetchone()
        if row is None:
            return _Found()
        profile_id, stored, *seen_on, renewed_on = row
        if set(seen_on) != {timezone.now().date()}:
            devices.note_visit(self.token_hash, profile_id, devices.name_of(self._request))
        return _Found(profile_id, Preferences.from_stored(json.loads(stored)), renewed_on)


def player_of(request: HttpRequest) -> Player:
    player: Player | None = vars(request).get("player")
    if player is None:
        player = vars(request)["player"] = Player(request)
    return player
