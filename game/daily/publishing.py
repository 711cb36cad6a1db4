"""Storing a day's deal. It is final, unless someone chooses another before it is played."""

import threading
from collections.abc import Iterator
from datetime import date
from itertools import islice

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from freecell.engine import deals
from freecell.engine.log import Outcome
from freecell.engine.notation import write_line
from freecell.solver import Difficulty
from game import limits
from game.limits.searches import solver_permit
from game.models import DailyDeal, Game
from game.prepared import first, prepared

from . import choosing, days
from .choosing import Choice

_publishing = threading.Lock()
_PATIENCE = 8.0

# It follows a date.
ON_DEVICES = (
    "is already on players' devices. One that stays offline keeps the deal that it fetched: "
    "if the day has another by then, a win there earns its crown and no standing."
)


class Refused(Exception):
    """`str()` gives the reason, in English."""


def on_demand(day: date) -> DailyDeal:
    """A day that a player asks for, published now if it is missing. Raises `PastLimit`."""
    if daily := find(day):
        return daily
    # A crowd at midnight waits here for the first to finish, rather than fill the solver's queue.
    if not _publishing.acquire(timeout=_PATIENCE):
        raise limits.Busy
    try:
        return publish_automatic(day)[0]
    finally:
        _publishing.release()


def publish_automatic(day: date) -> tuple[DailyDeal, bool]:
    """The day's deal, which its date chooses if it has none, and whether this call stored it."""
    check_day(day)
    if daily := find(day):
        return daily, False
    taken = _near(day).filter(deal__in=choosing.candidates(day)).values_list("deal", flat=True)
    with solver_permit():
        choice = choosing.choose(day, set(taken))
    return _store(day, choice)


def publish_chosen(day: date, deal: int, chosen_by: str) -> tuple[DailyDeal, bool]:
    """Like `publish_automatic`, with a given deal. It is refused if the day already has another,
    unless that one is provisional."""
    check_day(day)
    choice = check_deal(day, deal)
    daily, stored = _store(day, choice, chosen_by=chosen_by)
    if daily.is_provisional:
        unchosen = DailyDeal.objects.filter(day=day, chosen_by="")
        stored = bool(unchosen.update(chosen_by=chosen_by, **columns(choice)))
        daily.refresh_from_db()
    if daily.deal != deal:
        whose = f", chosen by {daily.chosen_by}" if daily.chosen_by else ""
        raise Refused(
            f"{day} already has deal {daily.deal}{whose}, and only the admin site can change it"
        )
    return daily, stored


def find(day: date) -> DailyDeal | None:
    return first(_of_day(day))


def check_day(day: date) -> None:
    if day < days.FIRST_DAY:
        raise Refused(f"{day} is before the first day, {days.FIRST_DAY}")
    if day > days.today() + days.TEN_YEARS:
        raise Refused(f"{day} is more than ten years ahead")


def check_deal(day: date, deal: int) -> Choice:
    """The deal with its rating, if the day may have it."""
    if is_played(day) and not DailyDeal.objects.filter(day=day, deal=deal).exists():
        raise Refused(f"{day} has been played, so its deal cannot change")
    if deal in deals.IMPOSSIBLE:
        raise Refused(f"deal {deal} is impossible: the solver has proved that it cannot be won")
    check_unused(day, deal)
    if (rating := choosing.rate(deal)) is None:
        raise Refused(f"deal {deal} is unproved: the solver found no win within its budget")
    return Choice(deal, rating)


def check_unused(day: date, deal: int) -> None:
    if other := _near(day).filter(deal=deal).first():
        raise Refused(f"deal {deal} is the deal of {other.day}, and none repeats within ten years")


def is_played(day: date) -> bool:
    return played_here().filter(day=day).exists()


def played_here() -> QuerySet[Game]:
    """The games that make their players a day's players: begun on this server, with its deal."""
    return Game.objects.filter(DailyDeal.objects.dealt_to_game(), imported=False, version__gt=0)


def with_players(dailies: QuerySet[DailyDeal]) -> QuerySet[DailyDeal]:
    """Give each day its `player_count` and `winner_count`, in the same query."""
    winners = _players(outcome=Outcome.WON.value)
    return dailies.annotate(player_count=_players(), winner_count=winners)


def suggest(wanted: Difficulty, count: int) -> list[Choice]:
    """Deals of one difficulty that no day has."""
    return list(islice(choosing.graded(_unused_deals(), wanted), count))


def columns(choice: Choice) -> dict[str, object]:
    """What a day stores of its deal. `write_line` replays the line, so only a legal one passes."""
    deal, rating = choice
    line = write_line(deals.deal(deal), rating.line)
    return {"deal": deal, "line": line, "par": rating.par, "difficulty": rating.difficulty.value}


@prepared
def _of_day(day: date) -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(day=day)


def _store(day: date, choice: Choice, **more: object) -> tuple[DailyDeal, bool]:
    """Of two processes that publish one day at once, the first to write wins."""
    return DailyDeal.objects.get_or_create(day=day, defaults=columns(choice) | more)


def _players(**games: str) -> Coalesce:
    here = played_here().filter(day=OuterRef("day"), **games)
    counted = here.values("day").annotate(players=Count("profile", distinct=True))
    return Coalesce(Subquery(counted.values("players")), 0)


def _near(day: date) -> QuerySet[DailyDeal]:
    within = (day - days.TEN_YEARS, day + days.TEN_YEARS)
    return DailyDeal.objects.filter(day__range=within).exclude(day=day)


def _unused_deals() -> Iterator[int]:
    used = set(DailyDeal.objects.values_list("deal", flat=True))
    while True:
        if (deal := deals.random_deal()) not in used:
            used.add(deal)
            yield deal
