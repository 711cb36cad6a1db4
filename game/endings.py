"""What follows when a game ends. It runs in the transaction that ends it, and so exactly once."""

from . import families, records
from .daily import crowns
from .models import Game


def on_end(game: Game) -> None:
    took_a_result = families.keep_one_result(game)
    if game.day:
        crowns.award(game)
    records.count(game, afresh=took_a_result)
