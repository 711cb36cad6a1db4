"""Which of his poses Felix strikes beside a box, and what he says."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.models import Game

from . import highlights, labels

_STREAK_WORTH_A_CHEER = 3


class Greeting(NamedTuple):
    pose: str  # a picture in `static/img/felix/`
    words: str


def greeting(box: str, game: Game | None) -> Greeting | None:
    """`game` is None for a box that the browser shows before the server has answered."""
    if box in ("stuck", "lost"):
        # Translators: Felix the fox says this when the player is stuck, and points to a button.
        return Greeting("stuck", _("Let’s go back and try another way."))
    if box != "won":
        return None
    if game and game.counts:
        news = highlights.of(game)
        if news.records:
            return Greeting("record", _("A new record!"))
        if game.day:
            # Translators: Felix the fox says this when the player wins a daily deal.
            return Greeting("daily", _("The day is yours!"))
        if news.streak >= _STREAK_WORTH_A_CHEER:
            return Greeting("streak", labels.streak(news.streak))
    return Greeting("cheer", _("Well played!"))
