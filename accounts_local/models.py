from django.db import models


class Profile(models.Model):
    """A player. It has no name, no address and no password."""

    preferences = models.JSONField(default=dict)
    seen_on = models.DateField(db_index=True)


class Device(models.Model):
    """A browser whose cookie opens a profile."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="devices")


class Transfer(models.Model):
    """An invitation for one more device to join a profile."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    code_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)  # a keyed hash
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="transfers")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)  # a used one is kept, to recognise a second tap


class Allowance(models.Model):
    """How much of a limit one client has used. See `allowances`."""

    key = models.CharField(max_length=32, primary_key=True)  # a keyed hash
    whole_at = models.BigIntegerField(db_index=True)  # milliseconds since 1970
