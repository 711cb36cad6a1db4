"""The site at a glance, for the admin's first page."""

import shutil
from datetime import date
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet
from django.utils import timezone

from accounts_local.models import Profile
from freecell.server import managing, schema
from game.maintenance import damage, rotation, upkeep
from game.models import Chore, Game
from game.prepared import prepared

_version = cache(managing.version)  # it reads the package's metadata from the disk


def context(backup: Chore | None) -> dict[str, Any]:
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    today, since = midnight.date(), int(midnight.timestamp() * 1000)
    return {
        "version": _version(),
        "players": f"{_players(today)[0]:,}",
        "games": f"{_open_games(today, since)[0] + _ended_games(today, since)[0]:,}",
        "database_size": schema.size(),
        "backups_size": sum(copy.size for kind in rotation.KINDS for copy in rotation.copies(kind)),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
        "backed_up_at": backup.succeeded_at if backup else None,
        "is_overdue": upkeep.is_backup_overdue(),
        "is_damaged": damage.is_known(),
        "remedy": rotation.remedy(),
    }


@prepared
def _players(today: date) -> QuerySet[Any, int]:
    return _count(Profile.objects.filter(seen_on=today))


@prepared
def _open_games(today: date, since: int) -> QuerySet[Any, int]:
    return _count(_played_here(today, since).filter(Game.OPEN))


@prepared
def _ended_games(today: date, since: int) -> QuerySet[Any, int]:
    """Counted apart, they are found by an index that has each player's by their time."""
    return _count(_played_here(today, since).filter(Game.OVER))


def _played_here(today: date, since: int) -> QuerySet[Game]:
    """Through the players, since no index has all games by their time."""
    players = Profile.objects.filter(seen_on=today)
    return Game.objects.filter(profile__in=players, played_at__gte=since, imported=False)


def _count(rows: QuerySet[Any]) -> QuerySet[Any, int]:
    """`count()` as a query of one row. With `Count`, Django would group the rows."""
    return rows.values_list(Func(template="COUNT(*)", output_field=IntegerField()), flat=True)
