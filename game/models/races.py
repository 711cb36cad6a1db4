"""Races. Times are the server's, in milliseconds since 1970."""

from django.db import models
from django.urls import reverse

from accounts_local.models import Profile

from .games import Game
from .groups import MAX_NICKNAME, Group, Invited


def race_url(key: str) -> str:
    return reverse("races:race", args=[key])


class Race(Invited):
    """Players who race on one deal after another. `game.races` is the one writer."""

    ROUTES = "races"

    difficulty = models.PositiveSmallIntegerField(null=True)  # null for any deal
    group = models.ForeignKey(Group, models.SET_NULL, related_name="+", null=True)
    rounds = models.PositiveIntegerField(default=0)  # the number of the latest
    active_at = models.BigIntegerField(db_index=True)  # when it was made, or last started

    def __str__(self) -> str:
        return f"Race {self.pk}"

    def get_absolute_url(self) -> str:
        return race_url(self.key)


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    nickname = models.CharField(max_length=MAX_NICKNAME)
    first_round = models.PositiveIntegerField()
    seen_at = models.BigIntegerField()  # in the lobby
    has_left = models.BooleanField(default=False)  # one with results stays, for the others' sake

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "profile"], name="racer_once")]

    def __str__(self) -> str:
        return self.nickname


class Round(models.Model):
    """One deal of a race. A rematch is the next."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    deal = models.PositiveIntegerField()
    par = models.PositiveSmallIntegerField()
    starts_at = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "number"], name="round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Finish(models.Model):
    """A racer has won a round's deal, or given it up."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="finishes", db_index=False)
    racer = models.ForeignKey(Racer, models.CASCADE, related_name="finishes")
    game = models.ForeignKey(Game, models.SET_NULL, related_name="+", null=True)
    place = models.PositiveSmallIntegerField(null=True)  # of a win
    time = models.BigIntegerField()  # from the start, until the server had replayed it
    moves = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "racer"], name="finish_once")]

    def __str__(self) -> str:
        return f"Finish {self.pk}"
