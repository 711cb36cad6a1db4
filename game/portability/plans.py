"""Decides what becomes of each game when one profile is merged into another. It writes nothing."""

from typing import NamedTuple

from game import families

from . import aside, shelf
from .shelf import Entry, Shelf


class Arrival(NamedTuple):
    entry: Entry
    uid: str  # its id and hand from now on
    hand: str | None
    replaces: Entry | None = None

    @property
    def is_unchanged(self) -> bool:
        return (self.uid, self.hand) == (self.entry.uid, self.entry.hand)


def plan(source: Shelf, target: Shelf) -> list[Arrival]:
    """The source's games that the target lacks."""
    arrivals = list[Arrival]()
    uids, replaced = {entry.uid for entry in target.entries}, set[Entry]()
    for entry in source.entries:
        kin = [each for each in target.kin(entry.uid, entry.cards) if each not in replaced]
        steps = entry.read_steps() if kin or entry.uid in uids else []
        if shelf.holding(kin, steps):
            continue
        if shorter := shelf.outgrown(kin, steps):
            replaced.add(shorter)
            arrivals.append(Arrival(entry, shorter.uid, entry.hand, shorter))
            continue
        uid = entry.uid
        if uid in uids:
            uid = next(each for each in families.branch_ids(uid, steps) if each not in uids)
        uids.add(uid)
        arrivals.append(Arrival(entry, uid, entry.hand))
    hands = {entry.hand for entry in target.entries if entry not in replaced}
    return _with_free_hands(arrivals, hands)


def cut_off(ours: int, theirs: int, target: Shelf, arrivals: list[Arrival]) -> int:
    """The later of two cut-offs, moved back so as to hide no game that either side counts."""
    sides = [(entry, ours) for entry in target.entries] + [(a.entry, theirs) for a in arrivals]
    ends = [(entry.played_at, at) for entry, at in sides if entry.counts]
    first_shown = min((end for end, at in ends if end > at), default=None)
    if first_shown is None or first_shown > max(ours, theirs):
        return max(ours, theirs)
    still_hidden = [end for end, _ in ends if end < first_shown]
    return max([min(ours, theirs), *still_hidden])


def _with_free_hands(arrivals: list[Arrival], taken: set[str | None]) -> list[Arrival]:
    """A game in hand stays in hand, also when it is carried on. A newcomer then goes aside."""
    settled = []
    for arrival in sorted(arrivals, key=lambda each: each.replaces is None):
        hand = arrival.hand
        if hand and arrival.replaces and not aside.is_aside(arrival.replaces.hand):
            hand = arrival.replaces.hand
        if hand and hand in taken:
            hand = aside.new_hand()
        taken.add(hand)
        settled.append(arrival._replace(hand=hand))
    return settled
