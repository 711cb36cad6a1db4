"""What Home says of today's deal, and what a result says of its day."""

from contextlib import suppress
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils.translation import ngettext

from accounts_local.players import Player
from freecell.formats import events
from game import limits, world
from game.models import Crown, DailyDeal, Game
from game.prepared import prepared
from game.text import local

from . import clean, crowns, days, months, publishing, standing

# The histogram's geometry, in the units of its viewBox.
_PITCH, _BASE, _TALLEST = 30, 46, 34


def of_today(player: Player) -> dict[str, object] | None:
    """It publishes today's deal if nobody has yet."""
    profile_id, today, daily = player.profile_id, player.today, None
    if today < days.FIRST_DAY:
        return None
    with suppress(limits.PastLimit):  # Home can do without the difficulty
        daily = publishing.on_demand(today)
    won = won_days(profile_id)
    return {
        "day": months.days_of(profile_id, [today], today)[0],
        "deal": daily,
        "streak": crowns.streak_in(won, today),
        "skipped": _skipped(won, today) if player.preferences.midnight == "own" else None,
        "crowns": for_script(won, today),
        "ends": days.end_of(today, player.zone),
    }


def _skipped(won: list[date], today: date) -> date | None:
    """Yesterday, if it is still open and a streak ends before it. Moving to a midnight that is
    further east passes over a day."""
    yesterday = today - timedelta(1)
    is_gap = yesterday not in won and yesterday - timedelta(1) in won
    return yesterday if is_gap and yesterday >= world.earliest_day() else None


@prepared
def won_days(profile_id: int | None) -> QuerySet[Crown, date]:
    return crowns.of(profile_id).values_list("day", flat=True)


def for_script(won: list[date], today: date) -> dict[str, object]:
    """What `static/js/daily/crowns.js` needs to add the wins that the server has not heard of."""
    return {
        "today": today,
        "now": events.now(),
        "runs": [(run[0], run[-1]) for run in crowns.runs_in(won)],
        "streak": {
            category: ngettext("%(days)s day in a row", "%(days)s days in a row", count)
            for category, count in local.plural_samples().items()
        },
    }


def of_game(game: Game, published: DailyDeal | None) -> dict[str, object]:
    """For a finished daily game, and what `deal_of` gives for it."""
    assert game.day
    day = months.days_of(game.profile_id, [game.day], world.latest_day())[0]
    crown = day.crown if game.is_won and game.counts else None
    flaw = clean.why_unranked(game, is_days_deal=published is not None) if game.is_won else None
    place = standing.of(game.day, game.profile_id, game.moves if crown and not flaw else None)
    streak = crowns.streak_made_by(game) if crown else 0
    month = game.day.replace(day=1)
    may_fill_month = streak >= len(days.of_month(month))
    return {
        "day": day,
        "streak": streak,
        "has_trophy": may_fill_month and month in months.trophies(won_days(game.profile_id)),
        "unlocks": crowns.unlocked_by(game, crown) if crown else "",
        "flaw": flaw,
        "standing": place,
        "bars": _drawn(place.bars, game.moves),
    }


def deal_of(game: Game) -> DailyDeal | None:
    """The game's day as published here. An imported game may have been dealt something else."""
    if not (game.day and game.deal):
        return None
    daily = publishing.find(game.day) if game.day <= world.latest_day() else None
    return daily if daily and daily.deal == game.deal else None


def _drawn(bars: tuple[standing.Bar, ...], moves: int) -> list[dict[str, object]]:
    most = max((bar.wins for bar in bars), default=0)
    drawn = []
    for place, bar in enumerate(bars):
        height = 2 + _TALLEST * bar.wins // most if bar.wins else 1
        box = {"x": place * _PITCH, "y": _BASE - height, "height": height}
        drawn.append({**bar._asdict(), **box, "is_yours": bar.holds(moves)})
    return drawn
