"""Writes a player's export file, a few games at a time."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from accounts_local.models import Profile
from freecell.formats.ranges import write_ranges
from game.daily import crowns
from game.deals import elsewhere, series
from game.groups import group_data
from game.models import Game
from game.models.starts import Start
from game.play import families, store
from game.records import achievements, totals
from game.train import progress

from . import FORMAT, VERSION
from .inventory import by_length

_GAMES_AT_ONCE = 50


def export(profile_id: int | None) -> Iterator[str]:
    """The pieces of the file's text."""
    yield "{\n"
    for key, value in _head(profile_id).items():
        yield f'"{key}": {json.dumps(value)},\n'
    if profile_id:
        for key, items in progress.exported(profile_id).items():
            yield from chain(_list(key, items), [",\n"]) if items else ()
    yield from _list("games", _games(profile_id) if profile_id else ())
    yield "\n}\n"


def _list(key: str, items: Iterable[object]) -> Iterator[str]:
    """An item to a line."""
    yield f'"{key}": ['
    for number, item in enumerate(items):
        yield ("," if number else "") + "\n" + json.dumps(item, separators=(",", ":"))
    yield "\n]"


def _head(profile_id: int | None) -> dict[str, object]:
    profile = Profile.objects.filter(pk=profile_id).first() if profile_id else None
    won = crowns.of(profile_id).order_by("day").values_list("day", "season")
    badges = achievements.progress_of(profile_id, totals.read(profile_id).career)
    groups = group_data.exported(profile.pk) if profile else []
    marks = write_ranges(elsewhere.marked(profile_id).ranges())
    return {
        "format": FORMAT,
        "version": VERSION,
        "preferences": dict(sorted(profile.preferences.items())) if profile else {},
        "statistics_after": totals.cut_off(profile.pk) if profile else 0,
        "seasons": {day.isoformat(): season for day, season in won if season},
        "crowns": [day.isoformat() for day, season in won if not season],
        "achievements": [each.achievement.slug for each in badges if each.earned],
        **({"won_elsewhere": marks} if marks else {}),
        **({"series": place} if (place := series.place_of(profile_id)) else {}),
        **({"groups": groups} if groups else {}),
    }


def _games(profile_id: int) -> Iterator[dict[str, object]]:
    games = Game.objects.filter(profile=profile_id).order_by("started_at", "uid")
    rows = {
        pk: row for pk, *row in games.values_list("pk", "length", "uid", "family", *Start._fields)
    }
    for some in by_length(((pk, row[0]) for pk, row in rows.items()), _GAMES_AT_ONCE):
        logs = store.logs_as_text(some)
        for pk in filter(logs.get, some):  # it has none, if it was erased a moment ago
            _, uid, family, *start = rows[pk]
            game: dict[str, object] = {"id": uid, "start": Start(*start).key}
            if family not in (None, families.key_of(uid)):
                game["family"] = family
            yield game | {"log": logs[pk]}
