from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts_local.models import Profile
from freecell.server import schema
from game.maintenance import backups
from game.models import Chore, DailyDeal, Erasure, Game
from game.player_data import erasing


class Command(BaseCommand):
    help = "Fill the database from a backup. Stop the servers first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE", help="from `freecell backup`")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="even if the database is in use; it is first saved in the data folder",
        )

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        try:
            with backups.opened(path):
                is_in_use, erasures = _holds_something(), _erasures()
                if is_in_use:
                    if not replace:
                        raise CommandError("the database is not empty: add --replace to replace it")
                    self._save_present()
                backups.restore()
                erasing.repeat(erasures)
                Chore.objects.update(started_at=None)  # a daily backup holds itself as unfinished
        except OSError as error:
            raise CommandError(f"cannot restore {path}: {str(error.strerror).lower()}") from error
        except backups.Unusable as error:
            raise CommandError(f"cannot restore {path}: {error}") from error
        counts = f"profiles: {Profile.objects.count():,}, games: {Game.objects.count():,}"
        self.stdout.write(f"Restored {path} ({counts}).")

    def _save_present(self) -> None:
        path = settings.DATA_DIR / f"before-restore-{timezone.now():%Y-%m-%dT%H%M%S.%fZ}.sqlite3"
        backups.write(path)
        self.stdout.write(f"Saved the present database as {path}.")


def _erasures() -> list[Erasure]:
    """What players have deleted, if the present database is recent enough to say."""
    tables = connection.introspection.table_names() if schema.exists() else []
    return list(Erasure.objects.all()) if Erasure._meta.db_table in tables else []


def _holds_something() -> bool:
    try:
        models = (Profile, User, DailyDeal)
        return schema.exists() and any(model._base_manager.exists() for model in models)
    except DatabaseError as error:
        if file := schema.sqlite_file():
            raise CommandError(
                f"cannot read the present database ({error}): move {file}* away, then try again"
            ) from error
        raise
