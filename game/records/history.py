"""A player's past games, a page at a time. A page costs the same however many games there are."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from game.models import Game
from game.prepared import prepared

PAGE = 15


class Page(NamedTuple):
    games: list[Game]  # the newest first
    has_newer: bool
    has_older: bool


def latest(profile_id: int | None, cut_off: int, deal: int | None = None) -> Page:
    games = _latest(profile_id, cut_off or None, deal) if profile_id else []
    return Page(games[:PAGE], False, len(games) > PAGE)


def before(game: Game, cut_off: int, deal: int | None = None) -> Page:
    earlier = Q(played_at__lt=game.played_at) | Q(uid__lt=game.uid)
    found = past(game.profile_id, cut_off, deal).filter(earlier, played_at__lte=game.played_at)
    if not (games := list(found[: PAGE + 1])):
        return latest(game.profile_id, cut_off, deal)
    return Page(games[:PAGE], True, len(games) > PAGE)


def after(game: Game, cut_off: int, deal: int | None = None) -> Page:
    later = Q(played_at__gt=game.played_at) | Q(uid__gt=game.uid)
    found = past(game.profile_id, cut_off, deal).filter(later, played_at__gte=game.played_at)
    games = list(found.reverse()[: PAGE + 1])
    if len(games) <= PAGE:
        return latest(game.profile_id, cut_off, deal)
    return Page(games[:PAGE][::-1], True, True)


def past(profile_id: int | None, cut_off: int | None, deal: int | None = None) -> QuerySet[Game]:
    """The games that count, the newest first."""
    # `OVER` lets the index of ended games serve the query. A deal has a better one.
    games = Game.objects.filter(Q(deal=deal) if deal else Game.OVER, profile=profile_id)
    if cut_off:
        games = games.filter(played_at__gt=cut_off, before_reset=False)
    return games.filter(counts=True).defer("done", "undone").order_by("-played_at", "-uid")


@prepared
def _latest(profile_id: int, cut_off: int | None, deal: int | None) -> QuerySet[Game]:
    return past(profile_id, cut_off, deal)[: PAGE + 1]
