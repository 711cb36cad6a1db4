from django.db import models


class Erasure(models.Model):
    """When a device lost its profile. It still holds copies of games, which must not come back."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    at = models.BigIntegerField()  # milliseconds since 1970
    # When it was last disconnected from a profile that lives on. A later deletion leaves this.
    disconnected_at = models.BigIntegerField(default=0, db_default=0)
    # The browser has said that it has dropped its copies. The row then serves only a restore.
    is_heeded = models.BooleanField(default=False, db_default=False)
