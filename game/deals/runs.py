"""The first few ranges of a set of deals. Listing them all is slow: there may be 500,000."""

from collections.abc import Iterator
from itertools import islice

from freecell.formats.ranges import Range
from game.models.deal_sets import DealSet

_SHORT = 512  # bits


def first_ranges(deals: DealSet, most: int) -> list[Range]:
    edges = _ones(deals.bits ^ deals.bits << 1)  # each range's first deal, and the one after it
    return [(first, after - 1) for first, after in islice(zip(edges, edges, strict=True), most)]


def _ones(bits: int, offset: int = 0) -> Iterator[int]:
    """Where they are, the lowest first. Any step on a long number takes long, so it is halved."""
    if bits.bit_length() > _SHORT:
        half = bits.bit_length() // 2
        yield from _ones(bits & (1 << half) - 1, offset)
        yield from _ones(bits >> half, offset + half)
        return
    while bits:
        lowest = bits & -bits
        yield offset + lowest.bit_length() - 1
        bits ^= lowest
