"""Decides what becomes of each game when one profile is merged into another. It writes nothing."""

from typing import NamedTuple

from game.play import families, slots

from . import inventory
from .inventory import Entry, Inventory


class Arrival(NamedTuple):
    entry: Entry
    uid: str  # its id and slot from now on
    slot: str | None
    continues: Entry | None = None  # the target's shorter copy of the same game

    @property
    def is_unchanged(self) -> bool:
        return (self.uid, self.slot) == (self.entry.uid, self.entry.slot)


def plan(source: Inventory, target: Inventory) -> list[Arrival]:
    """The source's games that the target lacks."""
    arrivals = list[Arrival]()
    uids, replaced = {entry.uid for entry in target.entries}, set[Entry]()
    for entry in source.entries:
        copies = target.candidates(entry.uid, entry.cards)
        candidates = [each for each in copies if each not in replaced]
        steps = entry.read_steps() if candidates or entry.uid in uids else []
        if inventory.holding(candidates, steps):
            continue
        if shorter := inventory.outgrown(candidates, steps):
            replaced.add(shorter)
            arrivals.append(Arrival(entry, shorter.uid, entry.slot, shorter))
            continue
        uid = entry.uid
        if uid in uids:
            uid = next(each for each in families.branch_ids(uid, steps) if each not in uids)
        uids.add(uid)
        arrivals.append(Arrival(entry, uid, entry.slot))
    taken = {entry.slot for entry in target.entries if entry not in replaced}
    return _with_free_slots(arrivals, taken)


def cut_off(ours: int, theirs: int, target: Inventory, arrivals: list[Arrival]) -> int:
    """The later of two cut-offs, moved back so as to hide no game that either side counts."""
    sides = [(entry, ours) for entry in target.entries] + [(a.entry, theirs) for a in arrivals]
    ends = [(entry.played_at, at) for entry, at in sides if entry.counts]
    first_shown = min((end for end, at in ends if end > at), default=None)
    if first_shown is None or first_shown > max(ours, theirs):
        return max(ours, theirs)
    still_hidden = [end for end, _ in ends if end < first_shown]
    return max([min(ours, theirs), *still_hidden])


def _with_free_slots(arrivals: list[Arrival], taken: set[str | None]) -> list[Arrival]:
    """A current game keeps its slot, also when it is carried on. A newcomer then goes aside."""
    placed = []
    for arrival in sorted(arrivals, key=lambda each: each.continues is None):
        slot = arrival.slot
        if slot and arrival.continues and not slots.is_aside(arrival.continues.slot):
            slot = arrival.continues.slot
        if slot and slot in taken:
            slot = slots.new_aside()
        taken.add(slot)
        placed.append(arrival._replace(slot=slot))
    return placed
