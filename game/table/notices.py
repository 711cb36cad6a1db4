"""What a table has to say before its first move."""

from django.db.models import QuerySet

from freecell.engine.log import Outcome
from freecell.formats import events
from game.deals.series import Series, earlier_win
from game.models import Game
from game.models.starts import Start
from game.prepared import first, prepared

from .table import Table

_JUST_NOW = 10_000  # milliseconds


def before_play(series: Series, table: Table) -> dict[str, object]:
    """For `table/_notices.html`."""
    game = table.game
    if game.start.mode:
        return {}
    is_lost = table.preferences.help == "all" and table.advice.back == 0
    return earlier(series, game.start) | {
        "needs_more_cells": is_lost and game.deal and not game.start.is_impossible,
        "given_up": _just_given_up(series.profile_id),
    }


def earlier(series: Series, start: Start) -> dict[str, object]:
    """For `deals/_earlier.html`."""
    win = earlier_win(series.profile_id, start)
    may_be_marked = not win and start.is_classic and not start.is_impossible
    is_marked = may_be_marked and (start.deal or 0) in series.marks
    return {"earlier_win": win, "is_marked": is_marked}


def _just_given_up(profile_id: int | None) -> Game | None:
    """One that answered a challenge has more to tell, which the script or its result does."""
    last = first(_last_ended(profile_id, events.now() - _JUST_NOW)) if profile_id else None
    is_offered = last and last.outcome == Outcome.GIVEN_UP and last.has_begun and not last.rival
    return last if is_offered else None


@prepared
def _last_ended(profile_id: int, since: int) -> QuerySet[Game]:
    ended = Game.objects.filter(Game.OVER, profile=profile_id, played_at__gt=since)
    return ended.order_by("-played_at")[:1]
