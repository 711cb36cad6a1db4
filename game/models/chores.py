from datetime import datetime

from django.db import models


class Chore(models.Model):
    """When one part of the daily upkeep last ran. See `game.maintenance.upkeep`."""

    name = models.CharField(max_length=16, primary_key=True)
    started_at = models.DateTimeField(null=True)
    succeeded_at = models.DateTimeField(null=True)
    report = models.TextField(default="")  # what the last success did
    failure = models.TextField(default="")  # why the last run failed, if it did

    def __str__(self) -> str:
        return self.name

    @property
    def unfinished_since(self) -> datetime | None:
        """It is running, or else its process was stopped."""
        started, succeeded = self.started_at, self.succeeded_at
        is_open = started and not self.failure and (not succeeded or succeeded < started)
        return started if is_open else None
