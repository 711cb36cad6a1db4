from django.db import models
from django.db.models import F

from .games import Game


class AnswerQuerySet(models.QuerySet["Answer"]):
    def standing(self) -> "AnswerQuerySet":
        """The latest first. Since it was given, a game may have stopped counting, or have come to
        be the challenger's own by linking devices."""
        counted = self.filter(game__counts=True).exclude(game__profile=F("challenge__profile"))
        return counted.order_by("-at", "-pk")


class Answer(models.Model):
    """A finished game that the sender of a challenge may see. One game can answer several."""

    challenge = models.ForeignKey(Game, models.CASCADE, related_name="answers", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.BigIntegerField()  # when it was given, in milliseconds since 1970

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "game"], name="answer_once")]
