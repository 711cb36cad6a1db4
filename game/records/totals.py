"""Keeps each player's ledger equal to what their games add up to."""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

from django.db import transaction
from django.db.models import Min

from accounts_local import profiles
from freecell.formats import events
from game.models import CutOff, Game, Totals

from . import achievements, highlights, played
from .ledger import Ledger, Result


class Reset(NamedTuple):
    """Both are in milliseconds since 1970."""

    at: int = 0
    cut_off: int = 0  # the same, unless a merge has moved it back


def read(profile_id: int | None) -> Ledger:
    """The player's ledger. This writes nothing, even if it has to add the games up."""
    if profile_id is None:
        return Ledger()
    return _stored(profile_id) or _add_up(profile_id)


def count(game: Game, *, afresh: bool = False) -> None:
    """Call this in the transaction that saves a game's end, with the profile locked and the crown
    awarded. `afresh` says that some other game has stopped counting."""
    if not game.counts:
        return
    profile_id, result = game.profile_id, Result.of(game)
    before = (None if afresh else _stored(profile_id)) or _add_up(profile_id, without=game)
    others = Game.objects.filter(profile=profile_id, deal=game.deal, counts=True).exclude(
        pk=game.pk
    )
    first_start = others.aggregate(at=Min("started_at"))["at"]
    if result.played_at > before.last_end and result.started_at >= (first_start or 0):
        after = deepcopy(before)
        after.add(result, is_first=first_start in (None, result.started_at))
    else:  # it may split or join a streak, or come before a win that passed for a first attempt
        after = _add_up(profile_id)
    _save(profile_id, after)
    played.count(game)
    badges = achievements.award(profile_id, after.career, crowned=game.day is not None)
    if result.won:
        highlights.note(game, before, after, badges)


@transaction.atomic
def recount(profile_id: int) -> None:
    """Add up all the player's games again, as an import or a merge requires."""
    profiles.lock(profile_id)
    ledger = _add_up(profile_id)
    _save(profile_id, ledger)
    played.recount(profile_id)
    achievements.award(profile_id, ledger.career)


def credit(profile_id: int, games: Iterable[Game]) -> None:
    """Award what imported games earn by themselves: among others, their streaks may not show."""
    results = (Result.of(game) for game in games if game.counts)
    achievements.award(profile_id, Ledger.of(results).career, crowned=False)


def inherit(profile_id: int, donor_id: int) -> None:
    """Give a profile the achievements of one that is about to be merged into it."""
    progress = achievements.progress_of(donor_id, read(donor_id).career)
    achievements.keep(profile_id, [each.achievement.slug for each in progress if each.earned])


def reset(profile_id: int) -> None:
    """Start the statistics again. Crowns, themes and achievements stay."""
    set_cut_off(profile_id, events.now())


def last_reset(profile_id: int | None) -> Reset:
    row = CutOff.objects.filter(pk=profile_id).first() if profile_id else None
    return Reset(max(row.reset_at, row.at), row.at) if row else Reset()


@transaction.atomic
def repeat_reset(profile_id: int, reset: Reset) -> None:
    """Take in a reset that was made in another profile, or that the database has lost."""
    set_cut_off(profile_id, reset.cut_off)
    CutOff.objects.filter(pk=profile_id, reset_at__lt=reset.at).update(reset_at=reset.at)


def cut_off(profile_id: int) -> int:
    """When the statistics were last reset, in milliseconds since 1970, or 0."""
    return CutOff.objects.filter(pk=profile_id).values_list("at", flat=True).first() or 0


@transaction.atomic
def set_cut_off(profile_id: int, ms: int) -> None:
    """Move the cut-off, and recount."""
    profiles.lock(profile_id)
    times = {"at": ms, "reset_at": max(ms, last_reset(profile_id).at)}
    CutOff.objects.update_or_create(profile_id=profile_id, defaults=times)
    recount(profile_id)


def _stored(profile_id: int) -> Ledger | None:
    stored = Totals.objects.filter(pk=profile_id).values_list("ledger", flat=True).first()
    return Ledger.from_json(stored)


def _add_up(profile_id: int, without: Game | None = None) -> Ledger:
    games = Game.objects.filter(profile=profile_id, counts=True)
    if without:
        games = games.exclude(pk=without.pk)
    return Ledger.of(map(Result._make, games.values_list(*Result._fields)), cut_off(profile_id))


def _save(profile_id: int, ledger: Ledger) -> None:
    row = Totals(profile_id=profile_id, ledger=ledger.to_json())
    Totals.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["profile"], update_fields=["ledger"]
    )
