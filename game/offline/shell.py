"""What a table must know of the server to choose its own game."""

from datetime import date

from django.db.models import QuerySet

from accounts_local.players import Player
from freecell.formats import events
from game import limits
from game.models import DailyDeal, Game
from game.play import store, unfinished
from game.prepared import prepared
from game.table.table import Table

from . import routes

_MOST_GAMES = 20
_MOST_DAYS = 7


def knowledge(player: Player) -> dict[str, object]:
    """The unfinished games, and the latest daily deals in case the device holds none yet."""
    games = _latest_games(player.profile_id)
    return {
        "now": events.now(),
        "games": [stored(game, player) for game in games],
        "logs": _logs(games),
        "deals": {day.isoformat(): deal for day, deal in _latest_deals(player.today)},
        "routes": routes.of_tables(),
    }


def stored(game: Game, player: Player) -> dict[str, object]:
    """The game, ready for a browser's store."""
    return Table(game, player.preferences).saved() | {
        "rival": game.rival,
        "touched": game.played_at,
        "outbox": [],
    }


def _logs(games: list[Game]) -> dict[str, str]:
    """What `Table.log` gives for each, in one query."""
    sendable = [game.pk for game in games if game.length <= limits.MAX_WHOLE_EVENTS]
    logs = store.logs_as_text(sendable)
    return {game.uid: ",".join(logs.get(game.pk, ())) for game in games}


@prepared
def _latest_games(profile_id: int | None) -> QuerySet[Game]:
    return unfinished.games(profile_id)[:_MOST_GAMES]


@prepared
def _latest_deals(today: date) -> QuerySet[DailyDeal, tuple[date, int]]:
    dailies = DailyDeal.objects.filter(day__lte=today).order_by("-day")
    return dailies.values_list("day", "deal")[:_MOST_DAYS]
