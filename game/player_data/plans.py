"""Decides what becomes of each game when one profile is merged into another. It writes nothing."""

from itertools import chain
from typing import NamedTuple

from game.play import copies, families
from game.play.copies import Copy, Fate

from .inventory import Entry, Inventory


class Arrival(NamedTuple):
    entry: Entry
    uid: str  # its id from now on
    replaces: Entry | None = None  # the target's shorter copy of the same game


def plan(source: Inventory, target: Inventory) -> list[Arrival]:
    """The source's games that the target lacks."""
    arrivals = list[Arrival]()
    uids, replaced = {entry.uid for entry in target.entries}, set[Entry]()
    for entry in source.entries:
        stored = target.copies_of(entry.uid, entry.cards)
        stored = {each: copy for each, copy in stored.items() if each not in replaced}
        arriving = entry.read() if stored or entry.uid in uids else Copy([])
        fate, nearest, _ = copies.reconcile(stored, arriving, from_table=False)
        if nearest and fate is Fate.CONTINUES:
            replaced.add(nearest)
            arrivals.append(Arrival(entry, nearest.uid, nearest))
        elif fate is not Fate.KNOWN:
            ids = chain([entry.uid], families.branch_ids(entry.uid, arriving.steps))
            uids.add(uid := next(each for each in ids if each not in uids))
            arrivals.append(Arrival(entry, uid))
    return arrivals


def cut_off(ours: int, theirs: int, target: Inventory, arrivals: list[Arrival]) -> int:
    """The later of two cut-offs, moved back so as to hide no game that either side counts."""
    sides = [(entry, ours) for entry in target.entries] + [(a.entry, theirs) for a in arrivals]
    ends = [(entry.played_at, at) for entry, at in sides if entry.counts]
    first_shown = min((end for end, at in ends if end > at), default=None)
    if first_shown is None or first_shown > max(ours, theirs):
        return max(ours, theirs)
    still_hidden = [end for end, _ in ends if end < first_shown]
    return max([min(ours, theirs), *still_hidden])
