"""Cards lined up by spaces: how far apart the places are, and where the first one is."""

from itertools import accumulate, pairwise
from math import ceil, floor
from statistics import median_high
from typing import NamedTuple

from freecell.engine.position import COLUMNS

from .board_lines import Line, Role
from .board_words import Word

_NARROWEST = 3  # a card and a space
_USUAL_PITCHES = (4, 3, 5)
_USUAL_INDENT = 4  # a narrower margin is taken for an empty place


class Grid(NamedTuple):
    left: float  # the middle of the first place
    pitch: int  # from one place to the next

    def places(self, words: list[Word]) -> list[int]:
        """The place of each word. Spaces are counted, since a ten may push the rest along."""
        skips = (1 + (right.start - left.end) // self.pitch for left, right in pairwise(words))
        first = round((words[0].middle - self.left) / self.pitch) if words else 0
        return list(accumulate(skips, initial=first))[: len(words)]

    def snapped(self, rows: list[list[Word]]) -> "Grid":
        """Moved onto most of the rows, since the first line of a text often loses its indent."""
        half = self.pitch / 2
        offsets = (half - (self.left + half - words[0].middle) % self.pitch for words in rows)
        return self._replace(left=self.left + median_high(offsets))


def tight_grid(rows: list[list[Word]]) -> Grid:
    """The grid whose first place is that of the leftmost word."""
    steps = [b.middle - a.middle for words in rows for a, b in pairwise(words)]
    # A ten shifts the middle by a half, so the short cards say which way to round.
    least, exact = max(min(steps, default=0), _NARROWEST), _exact_steps(rows)
    rounded = (n for n in (ceil(least), floor(least)) if not any(step % n for step in exact))
    pitch = sure_pitch(rows) or next(rounded, ceil(least))
    middles = [word.middle for words in rows for word in words] or [1]
    left, width = min(middles), max(middles) - min(middles)
    if pitch >= 2 * _NARROWEST and (left > _NARROWEST or max(steps) > pitch + 1):
        # Likelier than so wide a table is that no two cards lie side by side.
        even = (n for n in _USUAL_PITCHES if all((step + 0.5) % n <= 1 for step in steps))
        pitch = next((n for n in even if width / n < len(COLUMNS) - 0.5), pitch)
    return Grid(left, pitch)


def sure_pitch(rows: list[list[Word]]) -> int | None:
    """The pitch, if short cards show it. A ten may or may not be padded, so it shows nothing."""
    steps = _exact_steps(rows) + [
        2 + max(word.start - left.end, right.start - word.end)
        for words in rows
        for left, word, right in zip(words, words[1:], words[2:], strict=False)
        if len(word.text) == 2 and left.card and right.card
    ]
    least = min(steps, default=0)
    return least if _NARROWEST <= least < 2 * _NARROWEST else None


def _exact_steps(rows: list[list[Word]]) -> list[int]:
    pairs = (pair for words in rows for pair in pairwise(words))
    return [
        right.start - left.start for left, right in pairs if len(left.text) == len(right.text) == 2
    ]


def row_grids(board: list[Line], top: list[Word]) -> list[Grid]:
    """The grids that the rows may lie on, the likeliest first.

    Space to the left of every line is a margin, or empty places, or some of each.
    """
    rows = [line.words for line in board if line.role is Role.CARDS and line.cards]
    tight = tight_grid([*rows, top])
    tight = tight._replace(pitch=sure_pitch(rows) or tight.pitch)  # the top row may have its own
    spare, spare_in_top = (_spare(tight, lines) for lines in (rows, [*rows, top]))
    start = _start(tight, [*rows, top])
    labels = [line.text for line in board if line.label and line.role is not Role.CARDS]
    margin = min((len(text) - len(text.lstrip()) for text in labels), default=0)
    empty, rest = divmod(max(start - margin, 0), tight.pitch)
    if any(word.is_gap for word in top):  # it shows where the first place is
        counts = [0]
    elif empty > spare or (empty < spare and rest > tight.pitch - _NARROWEST and not top):
        counts = list(range(spare_in_top + 1))
    else:
        counts = (
            [empty, 0] if empty and (start >= _USUAL_INDENT or empty > spare_in_top) else [empty]
        )
    return [Grid(tight.left - count * tight.pitch, tight.pitch) for count in counts]


def _start(grid: Grid, lines: list[list[Word]]) -> int:
    """Where a card in the first place starts. A ten may reach one character further left."""
    firsts = [words[0] for words in lines if words and grid.places(words)[0] == 0]
    start = max((word.start for word in firsts), default=0)
    only_tens = all(len(word.text) > 2 for word in firsts)
    return start + (only_tens and (start + 1) % grid.pitch == 0)


def _spare(grid: Grid, lines: list[list[Word]]) -> int:
    """How many places are left on the right. A top row may be wider than the table."""
    ends = (grid.places(words)[-1] for words in lines if words)
    return len(COLUMNS) - 1 - max((end for end in ends if end < len(COLUMNS)), default=0)
