"""The numbered deals of Windows FreeCell, and those that FreeCell Pro adds."""

import random
from collections.abc import Iterator

from .cards import DECK
from .position import COLUMNS, MAX_CELLS, Position

CLASSIC_DEALS = 32_000  # all that the first FreeCell of Windows had
LAST_DEAL = 1_000_000  # the last that the table deals
LAST_SEED = 2**31 - 1  # the last that the shuffle of Windows can tell apart
LAST_PRO_DEAL = 2**33 - 1  # the last of FreeCell Pro

# Of deals 1 to LAST_DEAL, the solver wins all but these with four cells, and proves these lost.
IMPOSSIBLE = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})

_FACTOR, _STEP = 214013, 2531011  # of Microsoft's `rand()`


def deal(number: int, cells: int = MAX_CELLS) -> Position:
    if not 1 <= number <= LAST_PRO_DEAL:
        raise ValueError(f"a deal is a number from 1 to {LAST_PRO_DEAL:,}, not {number}")
    if not 0 <= cells <= MAX_CELLS:
        raise ValueError(f"a game has 0 to {MAX_CELLS} cells, not {cells}")
    deck, drawn = list(DECK), []
    for left, draw in zip(range(len(deck), 0, -1), _draws(number), strict=False):
        index = draw % left
        drawn.append(deck[index])
        deck[index] = deck[left - 1]
    width = len(COLUMNS)
    return Position(tuple(tuple(drawn[first::width]) for first in range(width)), (None,) * cells)


def number_of(position: Position) -> int | None:
    """Which of the deals up to LAST_DEAL has these columns, if any."""
    if not (position.columns[0] and position.columns[1]):
        return None
    first, second = position.columns[0][0].index, position.columns[1][0].index
    # The first card dealt leaves one in 52 of the first draws, and each draw one deal at most.
    rounds = range(0, (LAST_DEAL * _FACTOR + _STEP >> 16) + 1, 2**15)
    draws = (start + draw for start in rounds for draw in range(first, 2**15, len(DECK)))
    for draw in draws:
        number = -((_STEP - (draw << 16)) // _FACTOR)
        seed = number * _FACTOR + _STEP
        if seed >> 16 != draw or not 1 <= number <= LAST_DEAL:
            continue
        index = (seed * _FACTOR + _STEP >> 16 & 0x7FFF) % (len(DECK) - 1)
        if index in (first, second) and deal(number).columns == position.columns:
            return number
    return None


def _draws(number: int) -> Iterator[int]:
    """Microsoft's `rand()`, whose results FreeCell Pro alters to get more deals from its seeds."""
    if number <= LAST_SEED:
        mask, offset = 0x7FFF, 0
    elif number < 2**32:
        mask, offset = 0x7FFF, 0x8000
    else:
        mask, offset = 0xFFFF, 1
    seed = number
    while True:
        seed = (seed * _FACTOR + _STEP) % 2**32
        yield (seed >> 16 & mask) + offset


def random_deal(chooser: random.Random | None = None) -> int:
    """The number of a deal that can be won with four cells."""
    while (number := (chooser or random).randint(1, LAST_DEAL)) in IMPOSSIBLE:
        pass
    return number
