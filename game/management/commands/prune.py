from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.maintenance import pruning

_MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Delete long-unused profiles with their games, and expired links and logins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            default=settings.KEEP_PROFILES_DAYS,
            metavar="N",
            help="keep those used in the last N days (default: %(default)s, as players are told)",
        )
        parser.add_argument("--dry-run", action="store_true", help="count, and delete nothing")

    def handle(self, *, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= _MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {_MOST_DAYS:,}, not {days}")
        if dry_run:
            verb, count = "Would delete", pruning.unused_profiles(days).count()
        else:
            verb, count = "Deleted", pruning.forget_profiles(days)
            pruning.forget_expired()
        profiles = "profile" if count == 1 else "profiles"
        self.stdout.write(f"{verb} {count:,} {profiles} unused for more than {days:,} days.")
