from django.db import models


class Erasure(models.Model):
    """When a device's player deleted everything. Games that it sends from before are refused."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    at = models.BigIntegerField()  # milliseconds since 1970
