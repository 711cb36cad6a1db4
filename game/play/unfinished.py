"""A player's unfinished games. The current one is simply the last played."""

from django.db.models import Exists, Q, QuerySet

from game.daily import days
from game.models import Crown, Game
from game.models.starts import Start


def games(profile_id: int | None) -> QuerySet[Game]:
    """The last played first. A game with only hints has not begun."""
    return _open(profile_id).filter(version__gt=0).order_by("-played_at", "-pk")


def to_continue(profile_id: int | None) -> QuerySet[Game]:
    """Continue opens the first. An earlier day's game waits until today's deal is won."""
    today = days.today()
    is_won = Exists(Crown.objects.filter(profile=profile_id, day=today))
    return games(profile_id).filter(Q(day=None) | Q(day__gte=today) | is_won)


def at_table(profile_id: int | None, start: Start) -> Game | None:
    """The game that the start's address opens."""
    found = _open(profile_id).filter(**start._asdict())
    return max(found, key=lambda game: (game.version > 0, game.played_at, game.pk), default=None)


def shortest_url(game: Game) -> str:
    """It names the game only if its start's address would open another."""
    is_current = not game.is_over and at_table(game.profile_id, game.start) == game
    return game.start.url() if is_current else game.get_absolute_url()


def _open(profile_id: int | None) -> QuerySet[Game]:
    return Game.objects.filter(Game.OPEN, profile=profile_id) if profile_id else Game.objects.none()
