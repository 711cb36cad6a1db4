"""How much one player, and one address, may add to the database.

A log is charged for a block as it begins one, so that most moves read and write no allowance.
"""

from collections.abc import Callable

from accounts_local.allowances import Rate, check_all, spend_all
from accounts_local.players import Player

BLOCK = 100  # events
PLAYER_BLOCKS = Rate("player's blocks", amount=1_500, seconds=24 * 3_600)
ADDRESS_BLOCKS = Rate("address's blocks", amount=15_000, seconds=12 * 3_600)

Meter = Callable[[int, int], None]  # told a log's length before and after


def meter_for(player: Player) -> Meter:
    """It raises `UsedUp`, before anything is written."""

    def charge(before: int, after: int) -> None:
        if blocks := _blocks(after) - _blocks(before):
            payers = {PLAYER_BLOCKS: str(player.profile_id), ADDRESS_BLOCKS: player.address}
            check_all(payers)
            spend_all(payers, blocks)

    return charge


def _blocks(length: int) -> int:
    return -(-length // BLOCK)
