"""What a race's table shows of the race."""

from django.conf import settings
from django.urls import reverse

from freecell.formats import events
from game.models import Game
from game.models.races import race_url
from game.text import words

from . import rounds

MOST_NAMED = 4  # of the rivals. With more, the strip is in the order of their progress.


def rivals(race_id: int, number: int, racer_id: int) -> list[rounds.Standing]:
    """Before the start, nobody has moved."""
    round_ = rounds.find(race_id, number)
    racing = rounds.in_round(rounds.standings(race_id, round_), round_) if round_ else []
    others = [each for each in racing if each.number != racer_id]
    return others if len(others) > MOST_NAMED else sorted(others)


def for_table(profile_id: int | None, game: Game) -> dict[str, object]:
    """Nothing, once the race is gone."""
    if not (entry := _entry(profile_id, game)):
        return {}
    return {
        "rivals": rivals(entry.race_id, entry.number, entry.racer_id),
        "race_url": race_url(entry.key),
        "rivals_url": reverse("races:rivals", args=[entry.key, entry.number]),
        "latest": entry.latest,
        "is_old_round": entry.number < entry.latest,
        "starts_at": entry.starts_at,
        "elapsed": events.now() - entry.starts_at,
    }


def in_words(profile_id: int | None, game: Game) -> str:
    """For one who types "rivals". static/js/races/rules.js says the same."""
    entry = _entry(profile_id, game)
    rows = rivals(entry.race_id, entry.number, entry.racer_id) if entry else []
    return ". ".join(f"{row.nickname}: {row.progress}" for row in rows) or words.say("noRivals")


def _entry(profile_id: int | None, game: Game) -> rounds.Entry | None:
    return rounds.entry_of(profile_id, game.deal) if settings.GROUPS else None
