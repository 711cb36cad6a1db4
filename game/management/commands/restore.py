from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts_local.models import Profile
from freecell.server import presence, schema
from game.maintenance import backups, damage, restoring, rotation, upgrading
from game.models import Game


class Command(BaseCommand):
    help = "Fill the database from a backup. Stop the servers first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE", help="from `freecell backup`")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="even if the database is not empty; it is first saved in the data folder",
        )

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        try:
            with presence.alone(), schema.changing(), restoring.opened(path) as draft:
                self._restore(draft, replace=replace)
                damage.forget()
                upgrading.mark_site()
                # Not sooner, since the backup being restored may be one of these.
                rotation.rotate(rotation.BEFORE_RESTORE)
                rotation.rotate(rotation.DAMAGED)
                counts = f"profiles: {Profile.objects.count():,}, games: {Game.objects.count():,}"
        except presence.InUse as error:
            raise CommandError(
                f"cannot restore {path}: a server, a backup or another restore is using the"
                " database; stop every server first"
            ) from error
        except OSError as error:
            raise CommandError(f"cannot restore {path}: {str(error.strerror).lower()}") from error
        except backups.Unusable as error:
            raise CommandError(f"cannot restore {path}: {error}") from error
        self.stdout.write(f"Restored {path} ({counts}).")

    def _restore(self, draft: Path, *, replace: bool) -> None:
        try:
            since = restoring.read_since()
            if restoring.is_in_use():
                if not replace:
                    raise CommandError("the database is not empty: add --replace to replace it")
                saved = rotation.save(rotation.BEFORE_RESTORE)
                self.stdout.write(f"Saved the present database as {saved}.")
        except (DatabaseError, damage.Damaged, UnicodeError) as error:
            self._restore_over_damage(draft, _damaged_file(error), replace=replace)
        else:
            restoring.repeat(draft, since)
            restoring.replace(draft)

    def _restore_over_damage(self, draft: Path, file: Path, *, replace: bool) -> None:
        if not replace:
            raise CommandError("the database is damaged: add --replace to replace it")
        since = restoring.Since()
        try:
            since = restoring.read_since()
        except (DatabaseError, UnicodeError):
            self.stdout.write("The record of deletions is lost: deleted profiles may come back.")
        self.stdout.write(f"Kept the damaged database as {restoring.keep_aside(file)}.")
        restoring.repeat(draft, since)
        restoring.replace_damaged(draft, file)


def _damaged_file(error: Exception) -> Path:
    """Raises the error again unless a damaged SQLite file is its cause."""
    file = schema.sqlite_file()
    if file and (damage.notice(error) or damage.find_in(file)):
        return file
    if damage.notice(error):
        raise CommandError("the database is damaged: restore into a new one") from error
    raise error
