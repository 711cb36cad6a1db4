from django.db import models

from .games import Game


class Review(models.Model):
    """What the solver has found out about a finished game. See `game.coach.analysis`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    searched = models.PositiveIntegerField(default=0)  # how many searches have been made
    # By packed position: the shortest win found, as its length and first moves; null if lost.
    found = models.JSONField(default=dict)
    checked = models.JSONField(default=list)  # the positions that have had a second, longer search
