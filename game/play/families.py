"""One game, one result.

A game that goes two ways, on two devices or through an export file, is kept twice. The copies are
a *family*, and only one of them counts: the first to be won, or else the first to be lost. The
others are *leftovers*, which can be played and count for nothing.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from game.models import Event, Game
from game.models.starts import Start

from . import store

KEY = re.compile(r"[0-9a-f]{14}")
_BRANCH = re.compile(rf"b-({KEY.pattern})-{KEY.pattern}")
_CARDS = ("deal", "cells", "board")


class Family(NamedTuple):
    key: str
    pks: list[int]


def key_of(uid: str, stored: str | None = None) -> str:
    """A game's family: the stored one, else the one that its id names, else its own."""
    return stored or named_by(uid) or _digest(uid)


def branch_ids(uid: str, steps: object) -> Iterator[str]:
    """Ids for a copy that took these steps, the same on every server. Use the first free one."""
    mark = repr(steps)
    while True:
        mark = _digest(mark)
        yield f"b-{key_of(uid)}-{mark}"


def named_by(uid: str) -> str | None:
    """The family of a branch, which its id names."""
    branch = _BRANCH.fullmatch(uid)
    return branch[1] if branch else None


def members(profile_id: int | None, uid: str, start: Start, *, sharing: str) -> list[Game]:
    """First the game with this id, then its family and any game with the event `sharing`. That
    finds them even if the database has lost the games that tied them together."""
    same_cards = Game.objects.filter(profile=profile_id, **_cards(start))
    keys = {row: key_of(*row[1:]) for row in same_cards.values_list("pk", "uid", "family")}
    ours = {key_of(uid), *(key for (_, their_uid, _), key in keys.items() if their_uid == uid)}
    related = [pk for (pk, _, _), key in keys.items() if key in ours]
    shares = Exists(Event.objects.filter(game=OuterRef("pk"), uid=sharing))
    games = same_cards.filter(Q(pk__in=related) | shares)
    return sorted(games, key=lambda game: (game.uid != uid, game.pk))


def store_key(game: Game) -> str:
    """The family of a saved game that is about to have a branch. Storing it changes no result."""
    key = key_of(game.uid, game.family)
    store.amend([game.pk], family=key)
    return key


def keep_one_result(game: Game) -> bool:
    """Call it with the profile locked, when a game ends or joins a family. Returns whether that
    took another game's result away."""
    key = key_of(game.uid, game.family)
    # The cards are compared here, or SQLite would search by the deal and not by the family.
    family = Game.objects.filter(profile=game.profile_id, family=key).values_list("pk", *_CARDS)
    ours = list(_cards(game.start).values())
    pks = {game.pk, *(pk for pk, *cards in family if cards == ours)}
    if len(pks) == 1:
        return False
    uncounted = _choose_result(key, pks)
    game.refresh_from_db(fields=["counts", "leftover"])
    game.mark_unchanged()
    return bool(uncounted - {game.pk})


def find_all(*profile_ids: int) -> list[Family]:
    """Those that the profiles' games would make together. It reads them all, so lock nothing."""
    members = defaultdict[tuple[str, tuple[object, ...]], list[int]](list)
    games = Game.objects.filter(profile__in=profile_ids)
    for pk, uid, family, *cards in games.values_list("pk", "uid", "family", *_CARDS):
        members[key_of(uid, family), tuple(cards)].append(pk)
    return [Family(key, pks) for (key, _), pks in members.items() if len(pks) > 1]


def keep_one_result_each(profile_id: int, found: Iterable[Family]) -> None:
    """Among the games that the profile has after an import or a merge. Its totals go stale."""
    for key, pks in found:
        here = Game.objects.filter(pk__in=pks, profile=profile_id)
        ours = list(here.values_list("pk", flat=True))
        if len(ours) > 1:
            _choose_result(key, ours)


def _cards(start: Start) -> dict[str, object]:
    return {name: getattr(start, name) for name in _CARDS}


def _choose_result(key: str, pks: Collection[int]) -> set[int]:
    """Returns the games that have stopped counting."""
    store.amend(list(pks), family=key)
    games = list(Game.objects.filter(pk__in=pks).only("uid", "outcome", "counts", "played_at"))
    results = [game for game in games if game.counts]
    if not results:
        return set()
    result = min(results, key=lambda game: (not game.is_won, game.played_at, game.uid))
    # After a loss, a copy that is still open may yet be won.
    rest = [game for game in games if game != result and (result.is_won or game.is_over)]
    store.amend([result.pk], leftover=False)
    store.amend([game.pk for game in rest], leftover=True, counts=False)
    return {game.pk for game in rest if game.counts}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:14]
