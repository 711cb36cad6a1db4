from django.db import models


class Profile(models.Model):
    """A player. It has no name, no address and no password."""

    preferences = models.JSONField(default=dict)
    seen_on = models.DateField(db_index=True)
    declined_key = models.BooleanField(default=False, db_default=False)  # Home's offer of one


class Device(models.Model):
    """A browser whose cookie opens a profile."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=40, default="", db_default="")  # its browser and system
    seen_on = models.DateField(null=True)
    renewed_on = models.DateField(null=True)  # its cookie, by a page that the player opened


class RecoveryKey(models.Model):
    """Lets any browser join a profile. One that is made of two profiles has the keys of both."""

    key_hash = models.CharField(max_length=64, primary_key=True)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="recovery_keys")
    made_on = models.DateField()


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
