"""What follows a game's end: one result for each game, then crowns, groups' scores and records."""

from django.db import transaction

from accounts_local import profiles
from game.daily import crowns
from game.groups import scores
from game.models import Game
from game.records import totals

from . import families


def count_result(ended: Game) -> totals.Stale | None:
    """Call it in the transaction that saved the game, with the profile locked, so that it happens
    once. What it gives is for `totals.catch_up`, after that transaction."""
    displaced = families.keep_one_result(ended)
    crowns.award(ended)
    scores.count(ended)
    return totals.count(ended, afresh=displaced)


def count_all_results(profile_id: int) -> None:
    """After an import or a merge. It takes many short transactions, so call it in none."""
    crowns.rebuild(profile_id)
    with transaction.atomic():
        profiles.lock(profile_id)
        scores.recount_this_week(profile_id)
    totals.recount(profile_id)
