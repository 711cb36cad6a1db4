"""Keeps each player's ledger equal to what their games add up to.

The ledger is a cache. The games are added up again if it is missing or damaged, after an import
or a merge, and when a game that arrives changes how another counts.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts_local import profiles
from accounts_local.models import Profile
from freecell.engine.position import MAX_CELLS
from freecell.formats import events
from game.models import CutOff, Game, Highlights, PlayedDeals, Totals
from game.models.deal_sets import DealSet
from game.prepared import first, prepared

from . import achievements, highlights, played
from .ledger import Ledger, Result

# Other writers wait while a game is counted, and the ORM takes ten times as long to say this.
_SAVE = (
    "INSERT INTO game_totals (profile_id, ledger) VALUES (%s, %s)"
    " ON CONFLICT (profile_id) DO UPDATE SET ledger = excluded.ledger"
)


class Stored(NamedTuple):
    """What a game's end reads, and then changes."""

    ledger: Ledger | None
    cut_off: int
    won: bytes | None  # as in `PlayedDeals`
    lost: bytes | None


class Stale(NamedTuple):
    """A player's totals are out of date, and the token says who is to mend them."""

    profile_id: int
    token: str


def read(profile_id: int | None) -> Ledger:
    """The player's ledger. This writes nothing, even if it has to add the games up."""
    if profile_id is None:
        return Ledger()
    found = stored(profile_id)
    return found.ledger or Ledger.of(_results(profile_id), found.cut_off)


def stored(profile_id: int) -> Stored:
    ledger, at, won, lost = first(_stored_row(profile_id)) or [None] * 4
    return Stored(Ledger.from_json(ledger), at or 0, won, lost)


def count(game: Game, found: Stored, *, afresh: bool = False) -> Stale | None:
    """Call this in the transaction that saves the end of a game that counts, with the profile
    locked and the crown awarded. `afresh` says that some other game counts differently now.

    If all the games must be added up again, that is left to `catch_up`.
    """
    profile_id, before = game.profile_id, found.ledger
    if before is None and not _any_other(profile_id, game.pk):
        before, deals = Ledger(found.cut_off), [(game.deal, game.outcome)]
        played.save(profile_id, played.Played.of(deals if game.cells == MAX_CELLS else []))
    else:
        _count_deal(game, found)
    if before is None or afresh:
        return mark_stale(profile_id)
    later = _count_later(game) if game.played_at <= before.last_end else 0
    after = before.plus(Result.of(game), later=later)
    _save(profile_id, after.to_json())
    may_earn = bool(game.day) or achievements.has_reached_any(before.career, after.career)
    _reward(game, before, after, may_earn=may_earn)
    return None


def count_ratings(profile_id: int, results: Iterable[Result]) -> Stale | None:
    """Call this in the transaction that gives counted games their difficulty, with the profile
    locked. If all the games must be added up again, that is left to `catch_up`."""
    if (ledger := stored(profile_id).ledger) is None:
        return mark_stale(profile_id)
    for result in results:
        ledger.add_rating(result)
    _save(profile_id, ledger.to_json())
    return None


def mark_stale(profile_id: int) -> Stale:
    """Until `catch_up`, or if that never comes, the games are added up whenever they are read.
    Call it with the profile locked."""
    stale = Stale(profile_id, events.new_id())
    _save(profile_id, {"stale": stale.token})
    return stale


def forget(profile_id: int) -> None:
    """Drop all that is cached of a player who has gained games. Call it with the profile locked."""
    mark_stale(profile_id)
    PlayedDeals.objects.filter(pk=profile_id).delete()


def catch_up(stale: Stale, ended: Game | None = None) -> None:
    """Add the games up with no transaction open, which would hold up every player on SQLite."""
    profile_id = stale.profile_id
    results, since = _results(profile_id), cut_off(profile_id)
    before, after = _without_and_with(ended, results, since)
    deals = played.Played.of((r.deal, r.outcome) for r in results if r.cells == MAX_CELLS)
    with suppress(profiles.Closed), transaction.atomic():
        profiles.lock(profile_id)
        # Whoever has changed the games meanwhile has a catching up of their own to do.
        ours = Totals.objects.filter(pk=profile_id, ledger__stale=stale.token)
        if ours.update(ledger=after.to_json()):
            played.save(profile_id, deals)
        if ended:
            _reward(ended, before, after)
        else:
            achievements.award(profile_id, after.career)


def recount(profile_id: int) -> None:
    """Add up all the player's games again, as an import or a merge requires."""
    with transaction.atomic():
        profiles.lock(profile_id)
        stale = mark_stale(profile_id)
    catch_up(stale)


def credit(profile_id: int, games: Iterable[Game]) -> None:
    """Award what imported games earn by themselves: among others, their streaks may not show."""
    results = (Result.of(game) for game in games if game.counts)
    achievements.award(profile_id, Ledger.of(results).career, crowned=False)


def inherit(profile_id: int, donor_id: int) -> None:
    """Give a profile the achievements of one that is about to be merged into it."""
    progress = achievements.progress_of(donor_id, read(donor_id).career)
    achievements.keep(profile_id, [each.achievement.slug for each in progress if each.earned])


def cut_off(profile_id: int) -> int:
    """When the statistics were last reset, in milliseconds since 1970, or 0."""
    return CutOff.objects.filter(pk=profile_id).values_list("at", flat=True).first() or 0


def _count_deal(game: Game, found: Stored) -> None:
    """A missing row of played deals is made when the games are next added up."""
    column, packed = ("won", found.won) if game.is_won else ("lost", found.lost)
    if packed and game.deal and game.cells == MAX_CELLS:
        deals = DealSet.unpack(packed)
        if game.deal not in deals:
            row = PlayedDeals.objects.filter(pk=game.profile_id)
            row.update(**{column: deals.plus(game.deal).pack()})


def _count_later(game: Game) -> int:
    """The games that ended after it. Ids settle a tie, and the database may sort them otherwise."""
    later = _counted(game.profile_id).filter(played_at__gt=game.played_at).count()
    return later + sum(uid > game.uid for uid in _ended_at(game.profile_id, game.played_at))


def _without_and_with(
    ended: Game | None, results: list[Result], since: int
) -> tuple[Ledger, Ledger]:
    """The ledger, first without the game that has just ended, if it is among the results."""
    own = next((each for each in results if each.uid == ended.uid), None) if ended else None
    before = Ledger.of((each for each in results if each is not own), since)
    if own is None:
        return before, before
    return before, before.plus(own, later=sum(each[:2] > own[:2] for each in results))


def _reward(game: Game, before: Ledger, after: Ledger, *, may_earn: bool = True) -> None:
    crowned = game.day is not None
    badges = achievements.award(game.profile_id, after.career, crowned=crowned) if may_earn else []
    if game.is_won:
        # It has none yet, so if this notes none, its box need not ask.
        Highlights.game.field.remote_field.set_cached_value(game, None)
        highlights.note(game, before, after, badges)


@prepared
def _stored_row(profile_id: int) -> QuerySet[Profile, tuple[Any, ...]]:
    columns = ("totals__ledger", "cutoff__at", "playeddeals__won", "playeddeals__lost")
    return Profile.objects.filter(pk=profile_id).values_list(*columns)


@prepared
def _any_other(profile_id: int, game_id: int) -> QuerySet[Game, int]:
    return _counted(profile_id).exclude(pk=game_id).values_list("pk", flat=True)[:1]


@prepared
def _ended_at(profile_id: int, at: int) -> QuerySet[Game, str]:
    return _counted(profile_id).filter(played_at=at).values_list("uid", flat=True)


def _counted(profile_id: int) -> QuerySet[Game]:
    """`OVER` lets the index of ended games serve the query."""
    return Game.objects.filter(Game.OVER, profile=profile_id, counts=True)


def _results(profile_id: int) -> list[Result]:
    games = Game.objects.filter(profile=profile_id, counts=True)
    return list(map(Result._make, games.values_list(*Result._fields)))


def _save(profile_id: int, ledger: dict[str, object]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, [profile_id, json.dumps(ledger)])
