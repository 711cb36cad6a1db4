"""Any of the million deals, in a form that is as quick for 20,000 of them as for ten."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from freecell.engine.deals import LAST_DEAL
from freecell.formats.ranges import Range


@dataclass(frozen=True)
class DealSet:
    bits: int = 0  # bit N is set for deal N

    @classmethod
    def of(cls, deals: Iterable[int]) -> "DealSet":
        return cls.of_ranges((deal, deal) for deal in deals)

    @classmethod
    def of_ranges(cls, ranges: Iterable[Range]) -> "DealSet":
        digits = bytearray()
        for first, last in ranges:
            digits += b"0" * (last + 1 - len(digits))
            digits[first : last + 1] = b"1" * (last + 1 - first)
        return cls(int(digits[::-1] or b"0", 2))

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "DealSet":
        return cls(int.from_bytes(zlib.decompress(packed), "little"))

    def pack(self) -> bytes:
        """As the database holds it: the bits, the lowest first, compressed by zlib."""
        return zlib.compress(self.bits.to_bytes(self.bits.bit_length() // 8 + 1, "little"), 1)

    def ranges(self) -> list[Range]:
        # `re` skips to a plain first character far more quickly than to `1+`.
        return [(run.start(), run.end() - 1) for run in re.finditer("11*", f"{self.bits:b}"[::-1])]

    def between(self, first: int, last: int) -> "DealSet":
        return DealSet(self.bits & ((2 << last) - (1 << first)))

    def among(self, first: int, last: int) -> set[int]:
        """For looking many up, each of which would cost as much as the whole set is long."""
        near = DealSet(self.between(first, last).bits >> first)
        return {deal for deal in range(first, last + 1) if deal - first in near}

    def first_missing(self, start: int = 1) -> int | None:
        rest = self.bits >> start
        deal = start + (~rest & (rest + 1)).bit_length() - 1
        return deal if deal <= LAST_DEAL else None

    def plus(self, deal: int) -> "DealSet":
        return DealSet(self.bits | 1 << deal)

    def __contains__(self, deal: int) -> bool:
        return bool(self.bits >> deal & 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __or__(self, other: "DealSet") -> "DealSet":
        return DealSet(self.bits | other.bits)

    def __sub__(self, other: "DealSet") -> "DealSet":
        return DealSet(self.bits & ~other.bits)
