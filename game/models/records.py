from django.db import models

from accounts_local.models import Profile

from .games import Game


class Totals(models.Model):
    """A cache of what a player's games add up to. Without it, they are added up again."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    ledger = models.JSONField(default=dict)  # a `game.records.ledger.Ledger`


class CutOff(models.Model):
    """Statistics leave out the games that had ended by this time."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    at = models.BigIntegerField()  # milliseconds since 1970
    # The latest reset. A merge may move `at` back from there.
    reset_at = models.BigIntegerField(default=0, db_default=0)


class Badge(models.Model):
    """An achievement that a player has earned. It stays, though a late loss splits its streak."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="badges", db_index=False)
    slug = models.SlugField(db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "slug"], name="badge_once")]

    def __str__(self) -> str:
        return self.slug


class Highlights(models.Model):
    """What was special about a win when it arrived, so that its box says the same every time."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    records = models.JSONField(default=dict)  # such as {"best_time": "daily"}: the widest group
    badges = models.JSONField(default=list)
    streak = models.PositiveIntegerField(default=0)
