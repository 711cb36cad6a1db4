"""A player's progress in puzzles and drills. Times are milliseconds since 1970."""

from django.db import models

from accounts_local.models import Profile


class PuzzleResult(models.Model):
    """How a player did at a puzzle. Only the first try moves the level."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+", db_index=False)
    moves = models.PositiveSmallIntegerField()
    seed = models.PositiveIntegerField()
    at = models.BigIntegerField()  # of the first try
    first_try = models.BooleanField()  # it was solved then, with no miss and no help
    solved = models.BooleanField()  # then or later, with the last move the player's own

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["profile", "seed", "moves"], name="puzzle_once")
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.moves}/{self.seed}"


class Drill(models.Model):
    """A position in which the player made a move that lost a game. See `game.train.drills`."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+", db_index=False)
    position = models.CharField(max_length=80)  # packed
    deal = models.PositiveIntegerField()
    stage = models.PositiveSmallIntegerField(default=0)
    at = models.BigIntegerField()  # of the last try, or until then of the game's end
    due_on = models.DateField(null=True)  # null once it is learnt

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "position"], name="drill_once")]

    def __str__(self) -> str:
        return f"Drill from deal {self.deal}"
