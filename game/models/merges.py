from django.db import models

from accounts_local.models import Profile


class Merge(models.Model):
    """A merge of two profiles that has not finished. See `game.player_data.merging`.

    While the source is open, an import is still filling it, and its player may have no profile yet.
    Once it is closed, the merge has happened and must be finished.
    """

    source = models.OneToOneField(Profile, models.CASCADE, primary_key=True)
    target = models.ForeignKey(Profile, models.CASCADE, related_name="+", null=True)
