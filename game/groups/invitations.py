"""Finding the group or the race that a link or a typed code invites to."""

import re
from typing import TypeVar

from accounts_local import codes, tokens
from accounts_local.allowances import Rate
from game.models import Group, Race
from game.models.groups import Invited

WRONG_CODES = Rate("wrong group codes", amount=30, seconds=3_600)  # for each address
_KINDS: dict[str, type[Invited]] = {model.ROUTES: model for model in (Group, Race)}

Some = TypeVar("Some", bound=Invited)


def by_token(model: type[Some], token: str) -> Some | None:
    return model.objects.filter(token=token).first() if tokens.is_token(token) else None


def by_typing(typed: str, *, address: str) -> Invited | None:
    """From a code, or a pasted link. Raises `NotACode` or `PastLimit`."""
    if link := re.search(r"/(groups|races)/join/([\w-]+)", typed):
        return by_token(_KINDS[link[1]], link[2])
    code = codes.read(typed)
    WRONG_CODES.check(address)
    if (found := _by_code(code)) is None:
        WRONG_CODES.spend(address)
    return found


def unused_code() -> str:
    while _by_code(code := codes.new_code()):
        pass
    return code


def _by_code(code: str) -> Invited | None:
    return next(filter(None, (m.objects.filter(code=code).first() for m in _KINDS.values())), None)
