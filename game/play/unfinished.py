"""A player's unfinished games. The current one is simply the last played."""

from datetime import date

from django.db.models import Exists, Q, QuerySet

from game.models import Crown, Game
from game.models.starts import Start
from game.prepared import first, prepared


def games(profile_id: int | None) -> QuerySet[Game]:
    """The last played first. A game with only hints has not begun."""
    return _open(profile_id).filter(version__gt=0).order_by("-played_at", "-pk")


def to_continue(profile_id: int | None, today: date) -> Game | None:
    """An earlier day's game waits until today's deal is won."""
    return first(_to_continue(profile_id, today))


@prepared
def of_day(profile_id: int | None, day: date) -> QuerySet[Game]:
    return games(profile_id).filter(day=day)


def at_table(profile_id: int | None, start: Start) -> Game | None:
    """The game that the start's address opens."""
    found = _open_at(profile_id, *start)
    return max(found, key=lambda game: (game.version > 0, game.played_at, game.pk), default=None)


def shortest_url(game: Game) -> str:
    """It names the game only if its start's address would open another."""
    is_current = not game.is_over and at_table(game.profile_id, game.start) == game
    return game.start.url() if is_current else game.get_absolute_url()


@prepared
def _to_continue(profile_id: int | None, today: date) -> QuerySet[Game]:
    is_won = Exists(Crown.objects.filter(profile=profile_id, day=today))
    return games(profile_id).filter(Q(day=None) | Q(day__gte=today) | is_won)[:1]


@prepared
def _open_at(profile_id: int | None, *start: object) -> QuerySet[Game]:
    return _open(profile_id).filter(**dict(zip(Start._fields, start, strict=True)))


def _open(profile_id: int | None) -> QuerySet[Game]:
    return Game.objects.filter(Game.OPEN, profile=profile_id) if profile_id else Game.objects.none()
