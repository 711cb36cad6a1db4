"""What follows when a game arrives or ends: one result for each game, first attempts, and then
crowns, groups' scores, a race's result and records."""

from django.db import transaction

from accounts_local import profiles
from game.daily import crowns
from game.groups import scores
from game.models import Game
from game.races import rounds
from game.records import challenges, totals

from . import attempts, families, resets


def count(game: Game, *, is_alone: bool) -> totals.Stale | None:
    """Call it in the transaction that saved the game, with the profile locked, so that it happens
    once. What it gives is for `totals.catch_up`, after that transaction.

    `is_alone` is what `attempts.settle_if_alone` said. Such a game changes no other.
    """
    may_displace = not is_alone and bool(game.is_over or game.family)
    displaced = may_displace and families.keep_one_result(game)
    revised = [] if is_alone else attempts.settle(game)
    for each in (*revised, game):
        if each.day and each.is_over:
            crowns.award(each.profile_id, each.day)
            scores.count(each)
    if game.race and game.is_over:
        rounds.finish(game)
    if not game.counts:
        return totals.mark_stale(game.profile_id) if revised else None
    challenges.answer(game, game.rival)
    stored = totals.stored(game.profile_id)
    has_moved_reset = resets.make_room_for(game, stored.cut_off)
    return totals.count(game, stored, afresh=displaced or bool(revised) or has_moved_reset)


def count_all_results(profile_id: int) -> None:
    """After an import or a merge. It takes many short transactions, so call it in none."""
    attempts.settle_all(profile_id)
    crowns.rebuild(profile_id)
    with transaction.atomic():
        profiles.lock(profile_id)
        scores.recount_open_weeks(profile_id)
    totals.recount(profile_id)
