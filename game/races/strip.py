"""What a race's table shows of the race."""

from django.conf import settings
from django.urls import reverse

from freecell.formats import events
from game.models import Game
from game.models.races import race_url

from . import rounds

MOST_NAMED = 4  # of the rivals. With more, the strip is in the order of their progress.


def context(race_id: int, number: int, racer_id: int) -> dict[str, object]:
    """For `races/_rivals.html`. Before the start, nobody has moved."""
    round_ = rounds.find(race_id, number)
    racing = rounds.in_round(rounds.standings(race_id, round_), round_) if round_ else []
    rivals = [each for each in racing if each.number != racer_id]
    return {"rivals": rivals if len(rivals) > MOST_NAMED else sorted(rivals)}


def for_table(profile_id: int | None, game: Game) -> dict[str, object]:
    """Nothing, once the race is gone."""
    if not (entry := rounds.entry_of(profile_id, game.deal) if settings.GROUPS else None):
        return {}
    return context(entry.race_id, entry.number, entry.racer_id) | {
        "race_url": race_url(entry.key),
        "rivals_url": reverse("races:rivals", args=[entry.key, entry.number]),
        "latest": entry.latest,
        "starts_at": entry.starts_at,
        "elapsed": events.now() - entry.starts_at,
    }
