from django.db import models


class Erasure(models.Model):
    """When a device lost its profile. It still holds copies of games, which must not come back."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    at = models.BigIntegerField()  # milliseconds since 1970
    # The device was disconnected, and the profile lives on. Otherwise everything was deleted.
    keeps_profile = models.BooleanField(default=False, db_default=False)
    # The browser has said that it has dropped its copies. The row then serves only a restore.
    is_heeded = models.BooleanField(default=False, db_default=False)
