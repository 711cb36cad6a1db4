"""Games set aside.

A player has one game in hand of each kind. When a second comes, giving either up would be a loss
that the player never chose. One gets a `hand` of its own instead, and can still be finished.
"""

import secrets

PREFIX = "aside-"


def new_hand() -> str:
    return PREFIX + secrets.token_urlsafe(7)


def is_aside(hand: str | None) -> bool:
    return hand is not None and hand.startswith(PREFIX)
