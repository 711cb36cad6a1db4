from django.db import models

from accounts_local.models import Profile


class PlayedDeals(models.Model):
    """A cache of the deals that a player has won or lost with four cells, as packed `DealSet`s.
    Without it, they are read from the games again."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    won = models.BinaryField()
    lost = models.BinaryField()  # at least once


class WonElsewhere(models.Model):
    """The deals that a player says they have won in another program, as a packed `DealSet`."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    deals = models.BinaryField()


class SeriesPlace(models.Model):
    """The deal to which Next last led a player. See `game.deals.series`."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    deal = models.PositiveIntegerField()
    at = models.BigIntegerField()  # milliseconds since 1970
