from django.db import models
from django.db.models import F

from freecell.formats import events

from .games import Game

_DAY = 86_400_000


class AnswerQuerySet(models.QuerySet["Answer"]):
    def standing(self) -> "AnswerQuerySet":
        """The latest first. Since it was given, a game may have stopped counting, or have come to
        be the challenger's own by linking devices."""
        counted = self.filter(game__counts=True).exclude(game__profile=F("challenge__profile"))
        return counted.order_by("-at", "-pk")

    def latest_challenge(self, sender_id: int) -> Game | None:
        """Of the last month's wins, the one that was last answered, if within three days."""
        now = events.now()
        wins = Game.objects.filter(Game.OVER, profile=sender_id, played_at__gt=now - 30 * _DAY)
        lately = self.standing().filter(challenge__in=wins, at__gt=now - 3 * _DAY)
        answer = lately.select_related("challenge").first()
        return answer.challenge if answer else None


class Answer(models.Model):
    """A finished game that the sender of a challenge may see. One game can answer several."""

    challenge = models.ForeignKey(Game, models.CASCADE, related_name="answers", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.BigIntegerField()  # when it was given, in milliseconds since 1970

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "game"], name="answer_once")]
