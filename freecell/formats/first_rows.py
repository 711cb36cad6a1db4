"""Tells a fresh deal from one that is a few moves old, where closed rows make them look alike."""

from collections.abc import Iterator

from freecell.engine.cards import DECK
from freecell.engine.deals import LAST_DEAL, deal
from freecell.engine.position import Position

# A step of the generator that shuffles the deals. A draw is 15 bits of its state, from bit 16 up.
_TIMES, _PLUS, _SHIFT, _DRAWS = 214013, 2531011, 16, 2**15


def is_played(position: Position) -> bool:
    """Whether its first row is that of a numbered deal, but its columns are not."""
    tops = [column[0] for column in position.columns]
    for number in _numbers(tops[0].index, tops[1].index):
        columns = deal(number).columns
        if [column[0] for column in columns] == tops:
            return columns != position.columns
    return False


def _numbers(first: int, second: int) -> Iterator[int]:
    """The deals that may start with these cards of the deck. Dealing each would be too slow."""
    # The deck's last card takes the place of the first that is drawn.
    second = first if second == len(DECK) - 1 else second
    for lap in range(0, (LAST_DEAL * _TIMES + _PLUS >> _SHIFT) + 1, _DRAWS):
        for draw in range(lap + first, lap + _DRAWS, len(DECK)):
            number = -((_PLUS - (draw << _SHIFT)) // _TIMES)  # the least that reaches this draw
            state = number * _TIMES + _PLUS
            if state >> _SHIFT == draw and 1 <= number <= LAST_DEAL:
                following = (state * _TIMES + _PLUS >> _SHIFT) % _DRAWS
                if following % (len(DECK) - 1) == second:
                    yield number
