"""What a table must know of the server to choose its own game."""

from accounts_local.players import Player
from freecell.formats import events
from game.daily import days
from game.models import DailyDeal, Game
from game.play import unfinished
from game.table.table import Table

from . import routes

_MOST_GAMES = 20
_MOST_DAYS = 7


def knowledge(player: Player) -> dict[str, object]:
    """The unfinished games, and the latest daily deals in case the device holds none yet."""
    games = unfinished.games(player.profile_id)[:_MOST_GAMES]
    dailies = DailyDeal.objects.open().order_by("-day")[:_MOST_DAYS]
    return {
        "now": events.now(),
        "today": days.today(),
        "games": [stored(game, player) for game in games],
        "logs": {game.uid: Table(game, player.preferences).log() for game in games},
        "deals": {day.isoformat(): deal for day, deal in dailies.values_list("day", "deal")},
        "routes": routes.of_tables(),
    }


def stored(game: Game, player: Player) -> dict[str, object]:
    """The game, ready for a browser's store."""
    return Table(game, player.preferences).saved() | {
        "rival": game.rival,
        "touched": game.played_at,
        "outbox": [],
    }
