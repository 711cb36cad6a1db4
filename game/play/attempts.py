"""Works out `Game.is_first`: whether a win was the player's first attempt at its cards.

It was if they made no move and took no hint in any other game of those cards before it was won.
The other game may be a daily or not, have any number of cells, be unfinished, be strict, or be
practice from the deal's first position. A leftover is a copy of a game, and no other game.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts_local import profiles
from freecell.engine import deals
from freecell.engine.log import Outcome
from freecell.engine.packing import pack
from game.models import Game
from game.portions import portions
from game.prepared import prepared

from . import store

_NONE_HOME = "0000."  # how a packed position begins while its foundations are empty
_DEALS_AT_ONCE = 250


class _Row(NamedTuple):
    started_at: int
    pk: int
    played_at: int
    deal: int | None
    board: str
    outcome: str
    version: int
    hints: int
    leftover: bool
    is_first: bool

    @property
    def is_attempt(self) -> bool:
        has_moved = self.version > (self.outcome == Outcome.GIVEN_UP)
        return (has_moved or self.hints > 0) and not self.leftover


def settle_if_alone(game: Game) -> bool:
    """Whether the player can have no other game of this deal's cards, as with most games. If so,
    it needs no `settle`. Call it with the profile locked, before the game is saved."""
    if not game.deal or _any_other(game.profile_id, game.deal, game.uid):
        return False
    game.is_first = game.is_won and not game.leftover
    return True


def settle(game: Game) -> list[Game]:
    """Call it with the profile locked, when a game arrives or ends. Returns the other wins that
    it has changed: one that was played offline may have come before them."""
    deal = game.deal or _deal_practised(game)
    changed = _settle(game.profile_id, [deal]) if deal else {}
    if game.pk in changed:
        game.is_first = changed.pop(game.pk)
        game.mark_unchanged()
    return list(Game.objects.filter(pk__in=changed))


def settle_all(profile_id: int) -> None:
    """After an import or a merge. It takes many short transactions, so call it in none."""
    wins = Game.objects.filter(profile=profile_id, outcome=Outcome.WON)
    won = sorted(set(filter(None, wins.values_list("deal", flat=True))))
    for some in portions(won, _DEALS_AT_ONCE):
        with transaction.atomic():
            profiles.lock(profile_id)
            _settle(profile_id, some)


def has_other(profile_id: int | None, game: Game) -> bool:
    """Whether an unfinished game of a deal can no longer be the first attempt."""
    numbers = [game.deal] if game.deal and profile_id else []
    tried = _attempts(_read(profile_id, numbers), numbers) if numbers else {}
    return any(row.pk != game.pk for rows in tried.values() for row in rows)


def _settle(profile_id: int, numbers: Collection[int]) -> dict[int, bool]:
    """Returns the new value for each game that has changed."""
    rows = _read(profile_id, numbers)
    firsts = {each[0].pk for each in _attempts(rows, numbers).values() if _was_won_first(*each[:2])}
    changed = {row.pk: not row.is_first for row in rows if row.is_first != (row.pk in firsts)}
    for value in (True, False):
        store.amend([pk for pk in changed if changed[pk] is value], is_first=value)
    return changed


def _read(profile_id: int | None, numbers: Collection[int]) -> list[_Row]:
    """The games that may have those deals' cards, in the order in which they were begun."""
    games = Game.objects.filter(profile=profile_id).values_list(*_Row._fields)
    found = _with_boards(games.filter(deal__in=numbers), games, Q(strict_deal__in=numbers))
    return sorted(map(_Row._make, found))


@prepared
def _any_other(profile_id: int, deal: int, uid: str) -> QuerySet[Game, tuple[int]]:
    games = Game.objects.filter(profile=profile_id).values_list("pk")
    return _with_boards(games.filter(deal=deal).exclude(uid=uid), games, Q(strict_deal=deal))[:1]


def _with_boards(
    dealt: QuerySet[Game, Any], games: QuerySet[Game, Any], is_wanted: Q
) -> QuerySet[Game, Any]:
    """With an OR in place of the union, SQLite would read all the player's games."""
    boards = games.filter(deal=None, board__startswith=_NONE_HOME)
    return dealt.union(boards.filter(is_wanted | Q(strict_deal=None)), all=True)


def _attempts(rows: list[_Row], numbers: Collection[int]) -> dict[int, list[_Row]]:
    """By deal."""
    dealt = _by_columns(numbers) if any(row.board for row in rows) else {}
    found = defaultdict[int, list[_Row]](list)
    for row in rows:
        if row.is_attempt and (deal := row.deal or dealt.get(_columns(row.board))):
            found[deal].append(row)
    return found


def _was_won_first(earliest: _Row, second: _Row | None = None) -> bool:
    is_win = earliest.outcome == Outcome.WON and not earliest.board
    return is_win and (second is None or second.started_at >= earliest.played_at)


def _deal_practised(game: Game) -> int | None:
    """The deal that a practice game began from, if it has been won since."""
    if not game.board.startswith(_NONE_HOME):
        return None
    since = Game.objects.filter(Game.OVER, profile=game.profile_id, played_at__gt=game.started_at)
    won = filter(None, since.filter(is_first=True).values_list("deal", flat=True))
    return _by_columns(won).get(_columns(game.board))


def _by_columns(numbers: Iterable[int]) -> dict[str, int]:
    return {_columns(pack(deals.deal(number))): number for number in numbers}


def _columns(packed: str) -> str:
    return packed.split(".", 2)[2]
