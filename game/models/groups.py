import secrets
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts_local import codes, tokens
from accounts_local.models import Profile

MAX_NAME = 60
MAX_NICKNAME = 30


def new_key() -> str:
    return secrets.token_hex(8)


def group_url(key: str) -> str:
    return reverse("groups:group", args=[key])


class Invited(models.Model):
    """A group or a race, which only those who were invited can see."""

    ROUTES: ClassVar[str]  # their namespace

    key = models.CharField(max_length=16, unique=True, default=new_key)  # in its address
    # Its invitation, as a link and to type. They are not hashed, since members pass them on.
    token = models.CharField(max_length=43, unique=True, default=tokens.new_token)
    code = models.CharField(max_length=8, unique=True, default=codes.new_code)

    objects: ClassVar[models.Manager[Self]]

    class Meta:
        abstract = True

    @property
    def invitation_url(self) -> str:
        return reverse(f"{self.ROUTES}:invitation", args=[self.token])


class Group(Invited):
    """Players who compare their daily deals. `game.groups.membership` is the one writer."""

    ROUTES = "groups"

    name = models.CharField(max_length=MAX_NAME)
    made_on = models.DateField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return group_url(self.key)


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=MAX_NICKNAME)
    is_owner = models.BooleanField(default=False)
    since = models.DateField()  # the Monday of the week of joining: no earlier day counts

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "profile"], name="member_once"),
            models.UniqueConstraint(fields=["group"], condition=Q(is_owner=True), name="one_owner"),
        ]

    def __str__(self) -> str:
        return self.nickname


class Handover(models.Model):
    """A link that gives a member's place to whoever opens it. See `game.groups.handovers`."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    maker = models.ForeignKey(Member, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    is_used = models.BooleanField(default=False)  # a used one is kept, to recognise a second tap


class DayScore(models.Model):
    """How a member's day went. `game.groups.scores` works it out from their games."""

    class Kind(models.TextChoices):
        CLEAN = "clean"
        WON = "won"  # on its day, but no clean win
        OFF_DAY = "off-day"  # won, but not on its day
        LOST = "lost"

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()
    kind = models.CharField(max_length=8)
    moves = models.PositiveIntegerField(null=True)  # of a win
    clock = models.PositiveIntegerField(null=True)  # of a timed win, in milliseconds
    points = models.PositiveIntegerField()
    # It came with a place that was handed over, and its game did not. So it is never recounted.
    is_inherited = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["profile", "group", "day"], name="score_a_day")
        ]
        indexes = [models.Index(fields=["group", "day"], name="day_table")]


class Total(models.Model):
    """The sum of a member's days, if they scored. A winner's row outlasts their membership, which
    is why it has its own copy of the nickname. Deleting the profile leaves it nameless."""

    SPAN: ClassVar[str]  # the name of the column that has its first day

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    profile = models.ForeignKey(
        Profile, models.SET_NULL, related_name="+", db_index=False, null=True
    )
    nickname = models.CharField(max_length=MAX_NICKNAME)
    wins = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()

    objects: ClassVar[models.Manager[Self]]

    class Meta:
        abstract = True


class WeekScore(Total):
    SPAN = "monday"

    monday = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["profile", "group", "monday"], name="score_a_week")
        ]
        indexes = [
            models.Index(fields=["group", "monday", "points"], name="week_table"),
            models.Index(fields=["group", "profile"], name="week_scorers"),
        ]


class MonthScore(Total):
    SPAN = "month"

    month = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["profile", "group", "month"], name="score_a_month")
        ]
        indexes = [models.Index(fields=["group", "month", "points"], name="month_table")]


TOTALS: tuple[type[Total], ...] = (WeekScore, MonthScore)


class Reaction(models.Model):
    """What one member says to another's result of a day."""

    class Kind(models.TextChoices):
        BRAVO = "bravo"
        WOW = "wow"
        CLOSE_CALL = "close-call"
        BAD_LUCK = "bad-luck"

    to = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    day = models.DateField()
    kind = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["to", "day", "by"], name="reaction_once")]

    def __str__(self) -> str:
        return self.kind
