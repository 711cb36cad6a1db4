"""What follows when a game arrives or ends: one result for each game, first attempts, and then
crowns, groups' scores and records."""

from django.db import transaction

from accounts_local import profiles
from game.daily import crowns
from game.groups import scores
from game.models import Game
from game.records import challenges, totals

from . import attempts, families, resets


def count(game: Game) -> totals.Stale | None:
    """Call it in the transaction that saved the game, with the profile locked, so that it happens
    once. What it gives is for `totals.catch_up`, after that transaction."""
    displaced = bool(game.is_over or game.family) and families.keep_one_result(game)
    revised = attempts.settle(game)
    for each in (*revised, game):
        if each.day and each.is_over:
            crowns.award(each.profile_id, each.day)
            scores.count(each)
    if not game.counts:
        return totals.mark_stale(game.profile_id) if revised else None
    challenges.answer(game, game.rival)
    resets.make_room_for(game)
    return totals.count(game, afresh=displaced or bool(revised))


def count_all_results(profile_id: int) -> None:
    """After an import or a merge. It takes many short transactions, so call it in none."""
    attempts.settle_all(profile_id)
    crowns.rebuild(profile_id)
    with transaction.atomic():
        profiles.lock(profile_id)
        scores.recount_this_week(profile_id)
    totals.recount(profile_id)
