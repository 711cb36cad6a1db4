from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import migrate
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, transaction

from freecell.server import schema
from game.maintenance import upgrading


class Command(schema.Migrate):
    help = "Back the database up, then bring it up to this release, in one transaction."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--start-afresh",
            action="store_true",
            help="make a new, empty database, although this data folder has held a site",
        )

    def handle(self, *arguments: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"] or options["prune"]:  # no table changes
            migrate.Command.handle(self, *arguments, **options)
            return
        with upgrading.guarded(afresh=options["start_afresh"]):
            has_work = options["app_label"] or schema.is_behind()
            if has_work and schema.exists():
                self.stdout.write(f"Saved the database as {upgrading.back_up()}.")
                self.stdout.flush()
            if has_work or options["verbosity"]:
                super().handle(*arguments, **options)
            else:
                _add_default_rows()


def _add_default_rows() -> None:
    """An interrupted upgrade by an earlier release may have left them out. This is all that
    `migrate` does when nothing is left to migrate, but quick enough for every start."""
    with transaction.atomic():
        emit_post_migrate_signal(verbosity=0, interactive=False, db=DEFAULT_DB_ALIAS)
