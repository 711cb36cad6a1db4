"""Where else the cards of a board in rows may lie, if its spaces were changed on the way.

A web page closes the gaps in a row or strips its indent, and an editor's tabs widen the indent.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from freecell.engine.cards import DECK, Card
from freecell.engine.deals import LAST_DEAL, deal
from freecell.engine.position import Position

from .lines import Line
from .readings import Reading
from .rows import WIDTH
from .table import DEALT_COLUMNS, Columns, impossible_columns, is_fresh
from .words import DELIMITERS

_MOST_RESTORED = 2  # readings, since each adds several boards to the question
_MOST_OFFERED = 3
# A step of the generator that shuffles the deals. A draw is 15 bits of its state, from bit 16 up.
_TIMES, _PLUS, _SHIFT, _DRAWS = 214013, 2531011, 16, 2**15

Row = tuple[int, ...]  # the column of each of a row's cards
# Where a row may have lain, given where it seems to lie and where the row above it lies.
Damage = Callable[[Row, Row], Iterable[Row]]


def closed(row: Row, above: Row) -> Iterable[Row]:
    return combinations(above, len(row))


def stripped(row: Row, above: Row) -> Iterable[Row]:
    return (tuple(column + indent for column in row) for indent in range(WIDTH))


def doubled(row: Row, above: Row) -> Iterable[Row]:
    return [] if row[0] % 2 else [tuple(column - row[0] // 2 for column in row)]


def restored(chosen: dict[Position, Reading], every: list[Reading]) -> list[Position]:
    """Other games in progress that a web page could have turned into this text."""
    in_rows = [each for each in chosen.values() if each.in_rows]
    in_rows = in_rows or [
        each for each in every if _possible_damage(each) is closed and not each.skips_a_line
    ]
    cells, seen = len(next(iter(chosen)).cells), [set(each.columns) for each in chosen]
    found: dict[Position, None] = {}
    for reading in in_rows[:_MOST_RESTORED]:
        position = reading.position
        if (damage := _possible_damage(reading)) and position.used_cells <= cells:
            others = placings(position, damage)
            # If no game leads to the rows as they stand, none of their spaces can be trusted.
            if not others and impossible_columns(position):
                others = placings(position, closed)
            found |= dict.fromkeys(others)
    return [each for each in found if set(each.columns) not in seen]


def may_have_moved_left(reading: Reading) -> bool:
    return _possible_damage(reading) in (closed, stripped)


def _possible_damage(reading: Reading) -> Damage | None:
    """The worst that may have happened to the rows without leaving a sign."""
    lines, rows = [line for line in reading.piles if line.cards], _rows(reading.position)
    if not reading.in_rows or len(lines) != len(rows):  # a deck on one line has no rows
        return None
    starts = [line.words[0].start for line in lines]
    has_indents = max(starts) - min(starts) > 1
    # A doubled indent can bring a row to the others' width by chance, where no game would put it.
    is_padded = any(line.text.endswith(" ") for line in lines)
    may_be_chance = has_indents and not is_padded and impossible_columns(reading.position)
    if _show_every_place(lines) and not may_be_chance:
        return None
    if has_indents:
        return doubled
    if any(row[-1] - row[0] >= len(row) for row in rows):
        has_margin = any(line.label is not None or line.text[:1] == " " for line in lines)
        has_margin |= any(line.text.startswith("  ") for line in reading.split.taken)
        return None if has_margin else stripped
    # A fresh deal's last row is short, and nobody marks its gaps.
    looks_fresh = is_fresh(reading.position) and len(set(starts[1:])) == 1
    return None if looks_fresh and not _is_played(reading.position) else closed


def _show_every_place(lines: list[Line]) -> bool:
    """Whether the rows have marks or fields for their gaps, or are filled out to one width."""
    for line in lines[1:]:  # the first may really be the cells and foundations
        # Tabs between the cards don't show that none were stripped from the start of a line.
        has_tabs = "\t" in line.text[1:] and not line.text.startswith("\t")
        if any(word.is_gap and (word.text or not has_tabs) for word in line.words):
            return True
    if any(line.delimited for line in lines):
        return len({sum(map(line.text.count, DELIMITERS)) for line in lines}) == 1
    widths = {len(line.text) for line in lines}
    # A ten that has no room of its own makes its row longer.
    return len(widths) == 1 or len({len(x.text) - x.text.count("10") for x in lines}) == 1


def placings(position: Position, damage: Damage) -> list[Position]:
    """The likeliest positions that a game can reach, and whose rows could have become these."""
    first, *others = _rows(position)
    # Beside an empty column that has left no trace, any column may have been dealt seven cards.
    dealt = DEALT_COLUMNS if len(first) == WIDTH else [max(DEALT_COLUMNS)] * WIDTH
    # By where the last row lies: how many cards fit the one above, and the columns so far.
    found = {first: [(0, tuple(column[:1] for column in position.columns))]}
    for depth, row in enumerate(others, 1):
        cards = [position.columns[column][depth] for column in row]
        grown = defaultdict[Row, list[tuple[int, Columns]]](list)
        for above, tables in found.items():
            for places in filter(set(above).issuperset, damage(row, above)):
                grown[places] += _laid(dict(zip(places, cards, strict=True)), tables, dealt)
        found = {places: _best(tables) for places, tables in grown.items() if tables}
    best = _best(table for tables in found.values() for table in tables)
    return [position._replace(columns=columns) for _, columns in best]


def _laid(
    row: dict[int, Card], tables: list[tuple[int, Columns]], dealt: list[int]
) -> Iterator[tuple[int, Columns]]:
    """The tables with one more row, if each card that can't have been dealt fits where it lies."""
    above = tables[0][1]  # they all end in the same row
    fits = {at: card.fits_on(above[at][-1]) for at, card in row.items()}
    if all(fits[at] or len(above[at]) < dealt[at] for at in row):
        for built, columns in tables:
            piles = ((*pile, row[at]) if at in row else pile for at, pile in enumerate(columns))
            yield built + sum(fits.values()), tuple(piles)


def _best(tables: Iterable[tuple[int, Columns]]) -> list[tuple[int, Columns]]:
    return sorted(tables, key=lambda table: -table[0])[:_MOST_OFFERED]


def _rows(position: Position) -> list[Row]:
    columns = position.columns
    return [
        tuple(at for at, column in enumerate(columns) if len(column) > depth)
        for depth in range(max(map(len, columns)))
    ]


def _is_played(position: Position) -> bool:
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
