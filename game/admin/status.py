"""The site at a glance, for the admin's first page."""

import shutil
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts_local.models import Profile
from freecell.server import managing, schema
from game.maintenance import damage, rotation, upkeep
from game.models import Chore, Game


def context(backup: Chore | None) -> dict[str, Any]:
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    players = Profile.objects.filter(seen_on=midnight.date())
    # Through the players, since no index has all games by their time. Counted apart, the
    # finished ones are found by an index that has each player's by their time.
    games = Game.objects.filter(profile__in=players, played_at__gte=midnight.timestamp() * 1000)
    played_here = games.filter(imported=False)
    return {
        "version": managing.version(),
        "players": f"{players.count():,}",
        "games": f"{sum(played_here.filter(kind).count() for kind in (Game.OPEN, Game.OVER)):,}",
        "database_size": schema.size(),
        "backups_size": sum(copy.size for kind in rotation.KINDS for copy in rotation.copies(kind)),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
        "backed_up_at": backup.succeeded_at if backup else None,
        "is_overdue": upkeep.is_backup_overdue(),
        "is_damaged": damage.is_known(),
        "remedy": rotation.remedy(),
    }
