"""Keeps each player's ledger equal to what their games add up to.

The ledger is a cache. The games are added up again if it is missing or damaged, after an import
or a merge, and when a game arrives out of order.
"""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from django.db import transaction

from accounts_local import profiles
from freecell.engine.position import MAX_CELLS
from freecell.formats import events
from game.models import CutOff, Game, PlayedDeals, Totals

from . import achievements, highlights, played
from .ledger import Ledger, Result


class Stale(NamedTuple):
    """A player's totals are out of date, and the token says who is to mend them."""

    profile_id: int
    token: str


def read(profile_id: int | None) -> Ledger:
    """The player's ledger. This writes nothing, even if it has to add the games up."""
    if profile_id is None:
        return Ledger()
    return _stored(profile_id) or Ledger.of(_results(profile_id), cut_off(profile_id))


def count(game: Game, *, afresh: bool = False) -> Stale | None:
    """Call this in the transaction that saves the end of a game that counts, with the profile
    locked and the crown awarded. `afresh` says that some other game counts differently now.

    If all the games must be added up again, that is left to `catch_up`.
    """
    profile_id, result = game.profile_id, Result.of(game)
    played.count(game)
    before = None if afresh else _stored(profile_id)
    # A game that was played offline may split or join a streak.
    if before is None or result.played_at <= before.last_end:
        return mark_stale(profile_id)
    after = deepcopy(before)
    after.add(result)
    _save(profile_id, after.to_json())
    _reward(game, before, after)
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
    after = Ledger.of(results, since)
    deals = played.Played.of((r.deal, r.outcome) for r in results if r.cells == MAX_CELLS)
    is_news = ended and ended.is_won
    earlier = [each for each in results if ended and each.uid != ended.uid] if is_news else []
    before = Ledger.of(earlier, since)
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


def _reward(game: Game, before: Ledger, after: Ledger) -> None:
    badges = achievements.award(game.profile_id, after.career, crowned=game.day is not None)
    if game.is_won:
        highlights.note(game, before, after, badges)


def _stored(profile_id: int) -> Ledger | None:
    stored = Totals.objects.filter(pk=profile_id).values_list("ledger", flat=True).first()
    return Ledger.from_json(stored)


def _results(profile_id: int) -> list[Result]:
    games = Game.objects.filter(profile=profile_id, counts=True)
    return list(map(Result._make, games.values_list(*Result._fields)))


def _save(profile_id: int, ledger: dict[str, object]) -> None:
    row = Totals(profile_id=profile_id, ledger=ledger)
    Totals.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["profile"], update_fields=["ledger"]
    )
