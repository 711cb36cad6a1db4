from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from freecell.server import presence, schema
from game.maintenance import backups, damage


class Command(BaseCommand):
    help = "Save the whole database in one file. People can play meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", type=Path, metavar="PATH", help="a new file, or a folder for a dated one"
        )

    def handle(self, *, path: Path, **options: Any) -> None:
        try:
            with damage.watching():
                _check_database()
            if path.is_dir():
                path /= f"freecell-{timezone.now():%Y-%m-%dT%H%M%SZ}.sqlite3"
            if path.exists():
                raise CommandError(f"cannot write {path}: it exists already")
            with presence.visiting():  # in the middle of a restore, PostgreSQL's tables look empty
                backups.write(path)
        except OSError as error:
            raise CommandError(f"cannot write {path}: {str(error.strerror).lower()}") from error
        except (backups.Unusable, damage.Damaged) as error:
            raise CommandError(error) from error
        self.stdout.write(str(path))


def _check_database() -> None:
    """An empty backup, made because the settings were missing, is found out too late."""
    if not schema.exists():
        raise CommandError(
            f"there is no database to back up in {connection.settings_dict['NAME']}:"
            " set FREECELL_DATA_DIR and DATABASE_URL as for `freecell serve`"
        )
