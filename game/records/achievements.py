"""The achievements. To add one, add a row, and a badge to `static/img/badges/`."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from game.daily import crowns
from game.models import Badge, Crown
from game.prepared import prepared

from .ledger import Career

WonDays = Iterable[tuple[date, str]]  # each crown's day and season


class AtLeast(NamedTuple):
    """A figure of the career must reach the goal. Progress is `current`, if it can fall back."""

    figure: str
    goal: int = 1
    current: str = ""

    def is_met(self, career: Career, won: WonDays) -> bool:
        return bool(getattr(career, self.figure) >= self.goal)

    def progress(self, career: Career, won: WonDays) -> int:
        return int(getattr(career, self.current or self.figure))


class AtMost(NamedTuple):
    """One win must bring a figure of the career down to the limit."""

    figure: str
    limit: int
    goal: int = 1

    def best(self, career: Career) -> int | None:
        best: int | None = getattr(career, self.figure)
        return best

    def is_met(self, career: Career, won: WonDays) -> bool:
        best = self.best(career)
        return best is not None and best <= self.limit


class Crowns(NamedTuple):
    """A count of the player's crowns must reach the goal."""

    figure: Callable[[WonDays], int]
    goal: int

    def is_met(self, career: Career, won: WonDays) -> bool:
        return self.figure(won) >= self.goal

    def progress(self, career: Career, won: WonDays) -> int:
        return self.figure(won)


class Achievement(NamedTuple):
    slug: str
    name: StrOrPromise
    task: StrOrPromise
    rule: AtLeast | AtMost | Crowns

    @property
    def badge(self) -> str:
        return f"img/badges/{self.slug}.svg"

    @property
    def description(self) -> str:
        return self.task % {"count": self.rule.goal}


def _in_season(season: str) -> Callable[[WonDays], int]:
    return lambda won: sum(slug == season for _day, slug in won)


def _longest_streak(won: WonDays) -> int:
    return crowns.longest_in(day for day, _season in won)


_WINS = ngettext_lazy("Win %(count)s game.", "Win %(count)s games.", "count")
_IN_A_ROW = ngettext_lazy("Win %(count)s game in a row.", "Win %(count)s games in a row.", "count")

ACHIEVEMENTS = (
    Achievement("wins-1", _("First win"), _("Win a game."), AtLeast("won")),
    # Translators: An achievement's name, for 10 wins: someone who comes often.
    Achievement("wins-10", _("Regular"), _WINS, AtLeast("won", 10)),
    # Translators: An achievement's name, for 50 wins.
    Achievement("wins-50", _("Veteran"), _WINS, AtLeast("won", 50)),
    # Translators: An achievement's name, for 100 wins.
    Achievement("wins-100", _("Master"), _WINS, AtLeast("won", 100)),
    # Translators: An achievement's name, for 3 wins in a row.
    Achievement("streak-3", _("Hat trick"), _IN_A_ROW, AtLeast("longest", 3, "streak")),
    # Translators: An achievement's name, for 5 wins in a row.
    Achievement("streak-5", _("On a roll"), _IN_A_ROW, AtLeast("longest", 5, "streak")),
    # Translators: An achievement's name, for 10 wins in a row.
    Achievement("streak-10", _("Unstoppable"), _IN_A_ROW, AtLeast("longest", 10, "streak")),
    # Translators: An achievement's name. Winning a daily deal earns a crown.
    Achievement("daily", _("Crowned"), _("Win a daily deal."), AtLeast("daily_wins")),
    Achievement(
        "daily-streak",
        _("Perfect week"),
        _("Win the daily deal seven days in a row."),
        Crowns(_longest_streak, 7),  # not the current streak, since a past day can still be won
    ),
    Achievement(
        "fast", _("Quick hands"), _("Win in three minutes or less."), AtMost("best_time", 180_000)
    ),
    Achievement(
        "few-moves", _("Shortcut"), _("Win in 100 moves or fewer."), AtMost("fewest_moves", 100)
    ),
    Achievement(
        "two-cells",
        _("Room to spare"),
        _("Win with never more than two cards in the free cells."),
        AtMost("fewest_cells", 2),
    ),
    Achievement(
        "no-undo", _("No looking back"), _("Win without undo."), AtLeast("wins_without_undo")
    ),
    Achievement(
        "no-hint", _("All by yourself"), _("Win without a hint."), AtLeast("wins_without_hint")
    ),
    Achievement(
        "pumpkins",
        _("Pumpkin patch"),
        _("Collect three pumpkins from Halloween’s daily deals."),
        Crowns(_in_season("halloween"), 3),
    ),
    Achievement(
        "presents",
        _("Under the tree"),
        _("Collect three presents from Christmas’s daily deals."),
        Crowns(_in_season("christmas"), 3),
    ),
)


class Progress(NamedTuple):
    achievement: Achievement
    earned: bool = False
    reached: int = 0  # towards the rule's goal
    best: int | None = None  # the nearest that a win has come to an `AtMost` rule


def progress_of(profile_id: int | None, career: Career) -> list[Progress]:
    if profile_id is None:
        return [Progress(achievement) for achievement in ACHIEVEMENTS]
    held = _held(profile_id)
    won = _won_days(profile_id) if _needs_crowns(held) else ()
    return [_progress(each, career, won, each.slug in held) for each in ACHIEVEMENTS]


def award(profile_id: int, career: Career, *, crowned: bool = True) -> list[str]:
    """Give the badges that are due, and name them. Crowns are looked at only if `crowned`."""
    held = _held(profile_id)
    won = _won_days(profile_id) if crowned and _needs_crowns(held) else ()
    wanted = (each for each in ACHIEVEMENTS if each.slug not in held)
    due = [each.slug for each in wanted if each.rule.is_met(career, won)]
    keep(profile_id, due)
    return due


def has_reached_any(before: Career, after: Career) -> bool:
    """Crowns aside, whether a game has met a rule. If not, `award` would find nothing due."""
    rules = (each.rule for each in ACHIEVEMENTS)
    return any(rule.is_met(after, ()) and not rule.is_met(before, ()) for rule in rules)


def keep(profile_id: int, slugs: Iterable[str]) -> None:
    badges = [Badge(profile_id=profile_id, slug=slug) for slug in slugs]
    Badge.objects.bulk_create(badges, ignore_conflicts=True)


def _needs_crowns(held: list[str]) -> bool:
    return any(isinstance(each.rule, Crowns) for each in ACHIEVEMENTS if each.slug not in held)


@prepared
def _won_days(profile_id: int) -> QuerySet[Crown, tuple[date, str]]:
    return crowns.of(profile_id).values_list("day", "season")


@prepared
def _held(profile_id: int) -> QuerySet[Badge, str]:
    return Badge.objects.filter(profile=profile_id).values_list("slug", flat=True)


def _progress(achievement: Achievement, career: Career, won: WonDays, held: bool) -> Progress:
    rule = achievement.rule
    if held or rule.is_met(career, won):
        return Progress(achievement, earned=True, reached=rule.goal)
    if isinstance(rule, AtMost):
        return Progress(achievement, best=rule.best(career))
    return Progress(achievement, reached=rule.progress(career, won))
