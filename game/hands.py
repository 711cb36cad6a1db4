"""A player's unfinished games.

One of each kind is *in hand*: the game that a new deal's table warns of. The others are set aside.
"""

from django.db.models import QuerySet

from .models import Game
from .portability import aside
from .starts import Start


def unfinished(profile_id: int | None) -> QuerySet[Game]:
    """The last played first. A game with only hints has not begun."""
    return _open(profile_id).filter(version__gt=0).order_by("-played_at", "-pk")


def imported_aside(profile_id: int | None) -> QuerySet[Game]:
    return unfinished(profile_id).filter(imported=True, hand__startswith=aside.PREFIX)


def in_hand(profile_id: int | None, start: Start) -> Game | None:
    return _open(profile_id).filter(hand=start.hand).first()


def at_table(profile_id: int | None, start: Start) -> Game | None:
    """The game that the start's address opens."""
    games = _open(profile_id).filter(**start._asdict())
    return max(games, key=lambda g: (g.version > 0, not g.leftover, g.played_at), default=None)


def at_risk(profile_id: int | None, start: Start) -> Game | None:
    """The game that a new table warns of, and that a move there gives up. It is the one in hand, if
    that is also the last played of its kind, and would be a loss. Any other is only set aside."""
    latest = unfinished(profile_id).filter(day=start.day, board="").first()
    return latest if latest and latest.hand == start.hand and latest.is_at_stake else None


def take(game: Game) -> None:
    """Find a place for a game that has just begun, with the profile locked. Of two games, the one
    that was played later is in hand."""
    held = in_hand(game.profile_id, game.start)
    if held and held != game:
        if held.version and held.played_at > game.played_at:
            return
        Game.objects.filter(pk=held.pk).update(hand=aside.new_hand())
    game.hand = game.start.hand


def _open(profile_id: int | None) -> QuerySet[Game]:
    if profile_id is None:
        return Game.objects.none()
    return Game.objects.filter(profile=profile_id, hand__isnull=False)
