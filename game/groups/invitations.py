"""Finding the group that a link or a typed code invites to."""

import re

from accounts_local import codes, tokens
from accounts_local.allowances import Rate
from game.models import Group

WRONG_CODES = Rate("wrong group codes", amount=30, seconds=3_600)  # for each address


def by_token(token: str) -> Group | None:
    return Group.objects.filter(token=token).first() if tokens.is_token(token) else None


def by_typing(typed: str, *, address: str) -> Group | None:
    """From a code, or a pasted link. Raises `NotACode` or `PastLimit`."""
    if link := re.search(r"/groups/join/([\w-]+)", typed):
        return by_token(link[1])
    code = codes.read(typed)
    WRONG_CODES.check(address)
    group = Group.objects.filter(code=code).first()
    if group is None:
        WRONG_CODES.spend(address)
    return group
