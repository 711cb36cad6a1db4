"""A player's unfinished games.

There is a *slot* for the ordinary game, one for practice and one for each day. The game in it is
the *current* one, until the first move of another takes its place. It is then *set aside*, in a
slot of its own, and can still be finished. `Game.hand` is the column that holds the slot.
"""

import secrets

from django.db.models import Exists, Q, QuerySet

from game.daily import days
from game.models import Crown, Game
from game.models.starts import Start

from . import store

ASIDE = "aside-"


def new_aside() -> str:
    return ASIDE + secrets.token_urlsafe(7)


def is_aside(slot: str | None) -> bool:
    return slot is not None and slot.startswith(ASIDE)


def unfinished(profile_id: int | None) -> QuerySet[Game]:
    """The last played first. A game with only hints has not begun."""
    return _open(profile_id).filter(version__gt=0).order_by("-played_at", "-pk")


def to_continue(profile_id: int | None) -> QuerySet[Game]:
    """Continue opens the first. An earlier day's game waits until today's deal is won."""
    today = days.today()
    is_won = Exists(Crown.objects.filter(profile=profile_id, day=today))
    return unfinished(profile_id).filter(Q(day=None) | Q(day__gte=today) | is_won)


def imported_aside(profile_id: int | None) -> QuerySet[Game]:
    return unfinished(profile_id).filter(imported=True, hand__startswith=ASIDE)


def current(profile_id: int | None, start: Start) -> Game | None:
    return _open(profile_id).filter(hand=start.slot).first()


def at_table(profile_id: int | None, start: Start) -> Game | None:
    """The game that the start's address opens."""
    games = _open(profile_id).filter(**start._asdict())
    return max(games, key=lambda g: (g.version > 0, not g.leftover, g.played_at), default=None)


def take(game: Game, *, occupant: Game | None) -> None:
    """Make a game that has just begun the current one, unless the slot's occupant was played
    later. Call it with the profile locked."""
    if occupant and occupant != game:
        if occupant.version and occupant.played_at > game.played_at:
            return
        store.amend([occupant.pk], hand=new_aside())
    game.hand = game.start.slot


def _open(profile_id: int | None) -> QuerySet[Game]:
    if profile_id is None:
        return Game.objects.none()
    return Game.objects.filter(profile=profile_id, hand__isnull=False)
