"""Finishes the deletions, imports and merges that a crash or an outage has interrupted."""

from datetime import timedelta

from django.utils import timezone

from accounts_local import profiles
from freecell.server import repeating
from game.models import Merge

from . import erasing, importing, merging

_LOOK_EVERY = 300  # seconds
_LONGEST_IMPORT = timedelta(days=1)


def finish(*, is_starting: bool = False) -> None:
    """An import whose file was still being read can't go on, and is undone. When a server starts,
    that is taken to be true of all. One on another server is then refused, and can be repeated."""
    today = timezone.now().date()
    for merge in Merge.objects.select_related("source"):
        if merge.target_id and merge.source.seen_on == profiles.CLOSED:
            merging.resume(merge.source_id, merge.target_id)
        elif is_starting or abs(today - merge.source.seen_on) > _LONGEST_IMPORT:
            importing.abandon(merge.source_id)
    erasing.clear_closed()


def keep_finishing() -> None:
    """Call it once in each worker. The server has only just called `finish`, so it waits first."""
    repeating.start("finishing of interrupted work", finish, _LOOK_EVERY, delay=_LOOK_EVERY)
