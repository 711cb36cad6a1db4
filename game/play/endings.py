"""What follows a game's end: one result for each game, then crowns, groups' scores and records."""

from game import records
from game.daily import crowns
from game.groups import scores
from game.models import Game

from . import families


def count_results(profile_id: int, ended: Game | None = None) -> None:
    """Count the game that has just ended or, after an import or a merge, all the player's games.

    Call it in the transaction that saved them, with the profile locked, so that it happens once.
    """
    if ended:
        displaced = families.keep_one_result(ended)
        crowns.award(ended)
        scores.count(ended)
        records.count(ended, afresh=displaced)
    else:
        families.keep_one_result_each(profile_id)
        crowns.rebuild(profile_id)
        scores.recount_this_week(profile_id)
        records.recount(profile_id)
