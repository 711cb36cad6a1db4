"""What is worth telling a player about a win."""

from django.utils.translation import gettext as _

from game.models import Game, Highlights
from game.text import local

from . import labels
from .achievements import ACHIEVEMENTS
from .ledger import Ledger, Result, Tally

SHORTEST_STREAK = 2


def note(game: Game, before: Ledger, after: Ledger, badges: list[str]) -> None:
    """Keep what a win changed in the ledger, if any of it is news."""
    groups, records = Result.of(game).groups, dict[str, str]()
    for group in groups:
        for record in _broken(before.tally(group), after.tally(group)):
            records.setdefault(record, group)
    is_latest = game.played_at == after.last_end
    streak = after.tally(groups[0]).streak if is_latest else 0
    if streak < SHORTEST_STREAK:
        streak = 0
    if records or badges or streak:
        Highlights.objects.create(game=game, records=records, badges=badges, streak=streak)


def of(game: Game) -> Highlights:
    return getattr(game, "highlights", None) or Highlights()


def news(game: Game) -> dict[str, object]:
    """The records that a win broke, its streak, and the achievements that it earned."""
    kept, widest = of(game), Result.of(game).groups[0]
    records = [
        {"figure": figure.replace("_", "-"), "name": name}
        | {"group": "" if kept.records[figure] == widest else labels.group(kept.records[figure])}
        for figure, name in labels.figures().items()
        if figure in kept.records
    ]
    achievements = [each for each in ACHIEVEMENTS if each.slug in kept.badges]
    found = {
        "records": records,
        "streak": kept.streak and labels.streak(kept.streak),
        "achievements": achievements,
        "earned": achievements and _earned([str(each.name) for each in achievements]),
    }
    return {name: value for name, value in found.items() if value}


def _earned(names: list[str]) -> str:
    if len(names) == 1:
        return _("Achievement earned: %(name)s.") % {"name": names[0]}
    # Translators: %(names)s is a list of two or more achievements' names.
    return _("Achievements earned: %(names)s.") % {"names": local.listed(names)}


def _broken(before: Tally, after: Tally) -> list[str]:
    """A first figure breaks no record, and nor does a streak until there is another to beat."""
    broken = [
        name
        for name in ("best_time", "fewest_moves")
        if getattr(before, name) not in (None, getattr(after, name))
    ]
    if after.won > after.longest > before.longest:
        broken.append("longest")
    return broken
