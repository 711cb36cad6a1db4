"""What the daily deal's partials show on other pages."""

from contextlib import suppress
from datetime import date, timedelta

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts_local.players import player_of
from game import limits
from game.daily import crowns, days, months, publishing, standing
from game.models import DailyDeal, Game
from game.preferences.themes import THEMES
from game.table import drawing

register = template.Library()

# The histogram's geometry, in the units of its viewBox.
_PITCH, _BASE, _TALLEST = 30, 46, 34


@register.simple_tag
def daily_card(request: HttpRequest) -> dict[str, object] | None:
    today, profile_id, daily = days.today(), player_of(request).profile_id, None
    if today < days.FIRST_DAY:
        return None
    with suppress(limits.PastLimit):  # the card can do without the difficulty
        daily = publishing.on_demand(today)
    return {
        "day": months.days_of(profile_id, [today], today)[0],
        "deal": daily,
        "streak": crowns.streak(profile_id, today),
    }


@register.filter
def time_left(day: date) -> int:
    """Milliseconds until the day is over."""
    return max(0, (days.end_of(day) - timezone.now()) // timedelta(milliseconds=1))


@register.simple_tag
def turnover(day: date, source: str) -> SafeString:
    """Tells `daily/turnover.js` when an element goes out of date, and where to get it again."""
    ends = days.end_of(day).isoformat()
    return drawing.data_attributes({"ends": ends, "left": time_left(day), "source": source})


@register.simple_tag
def daily_of(game: Game) -> DailyDeal | None:
    """The game's day as published here. An imported game may have been dealt something else."""
    assert game.day
    assert game.deal
    return DailyDeal.objects.open().filter(day=game.day, deal=game.deal).first()


@register.simple_tag
def daily_result(game: Game) -> dict[str, object]:
    assert game.day
    today, daily = days.today(), daily_of(game)
    result: dict[str, object] = {
        "day": months.days_of(game.profile_id, [game.day], today)[0],
        "streak": crowns.streak(game.profile_id, today),
        "deal": daily,
        "theme": THEMES.get(crowns.only_one_of_season(game.profile_id, game.day)),
    }
    if daily:
        result |= {"over": max(game.moves - daily.par, 0), "under": max(daily.par - game.moves, 0)}
        if place := standing.of(game.day, game.profile_id, game.moves):
            result |= {"standing": place, "bars": _drawn(place.bars, game.moves)}
    return result


def _drawn(bars: list[standing.Bar], moves: int) -> list[dict[str, object]]:
    most = max(bar.wins for bar in bars)
    drawn = []
    for place, bar in enumerate(bars):
        height = 2 + _TALLEST * bar.wins // most if bar.wins else 1
        box = {"x": place * _PITCH, "y": _BASE - height, "height": height}
        drawn.append({**bar._asdict(), **box, "is_yours": bar.holds(moves)})
    return drawn
