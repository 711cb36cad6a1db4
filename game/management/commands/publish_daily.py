from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from freecell.commands.base import BAD_INPUT
from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from game.daily import days, publishing
from game.maintenance import upkeep
from game.models import DailyDeal

DEFAULT_DAYS = upkeep.DAYS_AHEAD


class Command(BaseCommand):
    help = "Solve and publish daily deals: today's and the next 30 days', unless told otherwise."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="the first day (default: today)")
        parser.add_argument(
            "--days",
            type=int,
            metavar="N",
            help=f"how many days in all (default: {DEFAULT_DAYS}, or 1 with --date or --deal)",
        )
        parser.add_argument(
            "--deal", metavar="N", help="the deal for one unpublished or provisional day"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self._publish(options["date"], options["days"], options["deal"])
        except (Unreadable, publishing.Refused) as error:
            raise CommandError(error, returncode=BAD_INPUT) from error

    def _publish(self, typed_day: str | None, count: int | None, typed_deal: str | None) -> None:
        first = max(days.today(), days.FIRST_DAY) if typed_day is None else days.read_day(typed_day)
        if typed_deal is not None:
            if count not in (None, 1):
                raise publishing.Refused("--deal is for one day, so it cannot go with --days")
            deal = read_deal_number(typed_deal)
            daily, stored = publishing.publish_chosen(first, deal, "command line")
            self._report("1/1", daily, stored)
            if stored and daily.is_on_devices:
                self.stderr.write(f"{daily.day} {publishing.ON_DEVICES}", self.style.WARNING)
            return
        if count is None:
            count = DEFAULT_DAYS if typed_day is None else 1
        for number, day in enumerate(_checked_span(first, count), 1):
            self._report(f"{number:{len(str(count))}}/{count}", *publishing.publish_automatic(day))

    def _report(self, progress: str, daily: DailyDeal, stored: bool) -> None:
        with translation.override("en"):
            difficulty = daily.get_difficulty_display().lower()
        self.stdout.write(
            f"[{progress}] {daily.day} {daily.day:%a}  deal {daily.deal:<7}  par {daily.par}  "
            f"{difficulty:<9}  {'published' if stored else 'kept'}"
        )
        self.stdout.flush()


def _checked_span(first: date, count: int) -> list[date]:
    """Refuse a bad range before any of it is published."""
    if not 1 <= count <= days.TEN_YEARS.days:
        raise publishing.Refused(f"--days is from 1 to {days.TEN_YEARS.days}, not {count}")
    publishing.check_day(first)
    span = days.span(first, count)
    publishing.check_day(span[-1])
    return span
