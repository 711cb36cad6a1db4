"""Gives each game that counts with four cells the solver's rating of its deal.

A rating takes some 50 ms of CPU, so no game waits for one. The statistics ask for a few at a
time, and the upkeep does the rest.
"""

import time
from collections import deque
from contextlib import suppress

from django.db import transaction

from accounts_local import profiles
from freecell import solver
from game.limits.searches import solver_permit
from game.models import DailyDeal, Game, Merge
from game.records import totals
from game.records.ledger import Result

from . import store

AT_ONCE = 10
_UNRATABLE = 0  # stored, so that no deal is searched twice


def rate_some(profile_id: int) -> int:
    """Rate the deals of the player's latest unrated games, and say how many games that settled.
    Call it in no transaction. Raises `PastLimit`."""
    latest = Game.objects.filter(Game.UNRATED, profile=profile_id).order_by("-played_at")
    deals = {deal for deal in latest.values_list("deal", flat=True)[:AT_ONCE] if deal}
    return _save(profile_id, _difficulties(deals)) if deals else 0


def rate_everyones(seconds: float) -> int:
    """Players take turns until all is rated or the time is up. Says how many games were rated."""
    # An import or a merge will move these games, and count them when it has.
    games = Game.objects.filter(Game.UNRATED).exclude(profile__in=Merge.objects.values("source"))
    waiting = deque(games.values_list("profile", flat=True).distinct())
    total, end = 0, time.monotonic() + seconds
    while waiting and (began := time.monotonic()) < end:
        profile_id = waiting.popleft()
        if rated := rate_some(profile_id):
            total += rated
            waiting.append(profile_id)
            time.sleep(time.monotonic() - began)  # which leaves half of even one core to players
    return total


def _difficulties(deals: set[int]) -> dict[int, int]:
    found = dict(DailyDeal.objects.filter(deal__in=deals).values_list("deal", "difficulty"))
    if rest := deals - found.keys():
        with solver_permit():
            for deal in rest:
                rating = solver.rate(deal)
                found[deal] = rating.difficulty.value if rating else _UNRATABLE
    return found


def _save(profile_id: int, difficulties: dict[int, int]) -> int:
    results, stale = list[Result](), None
    with suppress(profiles.Closed), transaction.atomic():
        profiles.lock(profile_id)
        for deal, difficulty in difficulties.items():
            # Read again, since another request may have rated them while the solver worked.
            unrated = Game.objects.filter(Game.UNRATED, profile=profile_id, deal=deal)
            games = list(unrated.only(*Result._fields))
            store.amend([game.pk for game in games], difficulty=difficulty)
            results += [Result.of(game)._replace(difficulty=difficulty) for game in games]
        stale = totals.count_ratings(profile_id, results) if results else None
    if stale:
        totals.catch_up(stale)
    return len(results)
