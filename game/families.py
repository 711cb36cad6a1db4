"""One game, one result.

A game that goes two ways, on two devices or through an export file, is kept twice. The copies are
a *family*, and only one of them counts: the first to be won, or else the first to be lost. The
others are *leftovers*, which can be played and count for nothing.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from .models import Game

KEY = re.compile(r"[0-9a-f]{14}")
_BRANCH = re.compile(rf"b-({KEY.pattern})-{KEY.pattern}")


def key_of(uid: str, stored: str | None = None) -> str:
    """A game's family: the stored one, else the one that its id names, else its own."""
    branch = _BRANCH.fullmatch(uid)
    return stored or (branch[1] if branch else _digest(uid))


def branch_ids(uid: str, steps: object) -> Iterator[str]:
    """Ids for a copy that took these steps, the same on every server. Use the first free one."""
    mark = repr(steps)
    while True:
        mark = _digest(mark)
        yield f"b-{key_of(uid)}-{mark}"


def copies(profile_id: int | None, uid: str) -> list[Game]:
    """The game with this id, and its family."""
    games = Game.objects.filter(profile=profile_id)
    key = key_of(uid, games.filter(uid=uid).values_list("family", flat=True).first())
    return list(games.filter(Q(uid=uid) | Q(family=key)).order_by("pk"))


def add(game: Game, *, origin: Game) -> None:
    """Note that a saved game parted from another."""
    game.family = key_of(origin.uid, origin.family)
    Game.objects.filter(pk__in=[game.pk, origin.pk]).update(family=game.family)


def keep_one_result(game: Game) -> bool:
    """Call it with the profile locked, when a game ends or joins a family. Returns whether that
    took another game's result away."""
    family = Game.objects.filter(
        profile=game.profile_id, family=key_of(game.uid, game.family), **_cards(game)
    )
    uncounted = _choose_result(family)
    if uncounted is None:
        return False
    game.refresh_from_db(fields=["counts", "leftover"])
    return bool(uncounted - {game.pk})


def keep_one_result_each(profile_id: int) -> None:
    """Find all of a profile's families, after an import or a merge. Its totals are then stale."""
    members = defaultdict[tuple[object, ...], list[int]](list)
    games = Game.objects.filter(profile=profile_id)
    for pk, uid, family, *cards in games.values_list("pk", "uid", "family", *_CARDS):
        members[key_of(uid, family), *cards].append(pk)
    for (key, *_), pks in members.items():
        if len(pks) > 1:
            family = Game.objects.filter(pk__in=pks)
            family.update(family=key)
            _choose_result(family)


_CARDS = ("deal", "cells", "board")


def _cards(game: Game) -> dict[str, object]:
    return {name: getattr(game, name) for name in _CARDS}


def _choose_result(family: QuerySet[Game]) -> set[int] | None:
    """Returns the games that have stopped counting, or None if the family has no result yet."""
    games = list(family.only("uid", "outcome", "counts", "played_at"))
    results = [game for game in games if game.counts]
    if not results:
        return None
    result = min(results, key=lambda game: (not game.is_won, game.played_at, game.uid))
    # After a loss, a copy that is still open may yet be won.
    rest = [game for game in games if game != result and (result.is_won or game.is_over)]
    Game.objects.filter(pk=result.pk).update(leftover=False)
    Game.objects.filter(pk__in=[game.pk for game in rest]).update(leftover=True, counts=False)
    return {game.pk for game in rest if game.counts}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:14]
