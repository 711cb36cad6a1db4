from calendar import monthrange
from datetime import date

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.dates import MONTHS

from accounts_local.models import Profile
from freecell.solver import Difficulty
from game import world
from game.text.difficulties import DIFFICULTY_NAMES

_LEAP_YEAR = 2028


class DailyDealQuerySet(models.QuerySet["DailyDeal"]):
    def open(self) -> "DailyDealQuerySet":
        """The days that have begun anywhere."""
        return self.filter(day__lte=world.latest_day())

    def dealt_to_game(self) -> models.Exists:
        """For a query of games: whether each has the deal that its day has."""
        return models.Exists(self.filter(day=models.OuterRef("day"), deal=models.OuterRef("deal")))


class DailyDeal(models.Model):
    """A published day. `game.daily.publishing` holds the rules for making and changing one."""

    day = models.DateField(primary_key=True)
    deal = models.PositiveIntegerField(db_index=True)
    line = models.TextField()  # wins in par, with auto-play on
    par = models.PositiveSmallIntegerField()
    difficulty = models.PositiveSmallIntegerField(
        choices=[(grade.value, DIFFICULTY_NAMES[grade]) for grade in Difficulty]
    )
    chosen_by = models.CharField(max_length=150, default="", blank=True)  # empty: the date did
    note = models.CharField(
        max_length=140, default="", blank=True, help_text="Shown to players, as plain text."
    )
    held = models.BooleanField(default=False, db_default=False)  # a device has it for offline play

    objects = DailyDealQuerySet.as_manager()

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("day", args=[self.day.isoformat()])

    @property
    def is_on_devices(self) -> bool:
        """Whether players who are offline would miss a change to a day that is not yet over."""
        return self.held and self.day >= world.earliest_day()

    @property
    def is_provisional(self) -> bool:
        """Devices have days published a week ahead. Until such a day comes, a choice replaces
        its deal as if it had none."""
        return self.held and self.day > world.latest_day() and not (self.chosen_by or self.note)


class Season(models.Model):
    """When one of `game.daily.seasons.SEASONS` falls, every year. It may span New Year."""

    slug = models.SlugField(primary_key=True, editable=False)
    first_day = models.PositiveSmallIntegerField()
    first_month = models.PositiveSmallIntegerField(choices=MONTHS)
    last_day = models.PositiveSmallIntegerField()
    last_month = models.PositiveSmallIntegerField(choices=MONTHS)

    def __str__(self) -> str:
        return self.slug.capitalize()

    def clean(self) -> None:
        for end, (month, day) in {"first_day": self.first, "last_day": self.last}.items():
            if month in MONTHS and day is not None:
                length = monthrange(_LEAP_YEAR, month)[1]
                if not 1 <= day <= length:
                    raise ValidationError({end: f"{MONTHS[month]} has days 1 to {length}."})

    @property
    def first(self) -> tuple[int, int]:
        return self.first_month, self.first_day

    @property
    def last(self) -> tuple[int, int]:
        return self.last_month, self.last_day

    def holds(self, day: date) -> bool:
        return self._holds((day.month, day.day))

    def overlaps(self, other: "Season") -> bool:
        return self._holds(other.first) or other._holds(self.first)

    def _holds(self, day: tuple[int, int]) -> bool:
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last


class Crown(models.Model):
    """A day that a player has won. `game.daily.crowns` works it out from their games."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="crowns", db_index=False)
    day = models.DateField()
    season = models.SlugField(default="", db_index=False)  # as it was when the day was won
    best_moves = models.PositiveIntegerField(null=True)
    best_time = models.PositiveIntegerField(null=True)  # in milliseconds
    # The moves of the ranked win, if there is one (`game.daily.clean`).
    first_moves = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "day"], name="crown_a_day")]
        indexes = [models.Index(fields=["day", "first_moves"], name="crown_standing")]
