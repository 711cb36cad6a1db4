from .daily import Crown, DailyDeal, Season
from .erasures import Erasure
from .games import Event, Game
from .records import Badge, CutOff, Highlights, Totals
from .reviews import Review

__all__ = [
    "Badge",
    "Crown",
    "CutOff",
    "DailyDeal",
    "Erasure",
    "Event",
    "Game",
    "Highlights",
    "Review",
    "Season",
    "Totals",
]
