"""Whether one reading is left, or the writer must be asked."""

import re
from collections.abc import Callable
from itertools import pairwise

from freecell.engine.cards import ACE
from freecell.engine.position import Position

from .errors import (
    AmbiguousBoard,
    FewerCells,
    LostSpaces,
    MaybeOtherGame,
    TooFewCells,
    UnbrokenDeck,
    UncertainBoard,
)
from .lost_spaces import may_have_moved_left, restored
from .other_games import cells_shown, check_columns, may_be_another_game
from .readings import HALF, Reading, is_apart
from .rows import WIDTH
from .table import Lines, impossible_columns, in_runs, is_fresh, is_unbroken_deck

# A column's "top" is its free card to some people, and its most covered one to others.
_NAMES_AN_ORDER = re.compile(
    r"\b(?:(?:top|bottom|free|exposed|playable)(?:most)?(?: cards?)? (?:is |comes )?first"
    r"|first card is (?:the |on )?(?:top|bottom|free|exposed)|top[ -]to[ -]bottom"
    r"|bottom[ -](?:to[ -]top|up)|reversed|reverse order|upside[ -]down)\b",
    re.IGNORECASE,
)
_MANY_IN_RUNS = 2  # a shuffle seldom leaves so many
_TALLEST = 19  # six dealt cards, and a run from king to ace


def choose(readings: list[Reading], text: str, cells: int, lines: Lines | None) -> Position:
    """Raises an `UncertainBoard` that offers the likely readings, unless one is certain."""
    chosen = {_with_cells(each.position, cells): each for each in _likely(readings, cells, lines)}
    first = next(iter(chosen.values()))
    if not lines:
        check_columns(first)
    question = _question(chosen, readings, text, lines)
    positions = question.readings if question else tuple(chosen)
    shown = cells_shown(first, text)
    if shown < cells and (fewer := [each for each in positions if each.used_cells <= shown]):
        raise FewerCells(shown, [*(_with_cells(each, shown) for each in fewer), *positions])
    if question:
        raise question
    return positions[0]


def _likely(readings: list[Reading], cells: int, lines: Lines | None) -> list[Reading]:
    """The readings that nothing in the text speaks against."""
    readings = _without(readings, _has_gap_in_a_column)
    usual = _without(readings, _halves_a_top_row, _has_blank_among_rows)
    rows = _without([each for each in usual if each.in_rows], _takes_last_rows, _takes_too_many)
    columns = _without([each for each in usual if not each.in_rows], _takes_too_many)
    has_eight_lines = any(each.table.is_whole and each.piles for each in columns)
    likely = _without(
        rows + columns,
        _is_beyond_play,
        lambda each: has_eight_lines and each.in_rows and each.table.is_narrow,
        lambda each: each.position.used_cells > cells,
        _is_off_centre,
        _has_ace_in_a_right_cell,
    )
    others = []
    if len(likely) == 1 and impossible_columns(likely[0].position):  # a puzzle, or misread
        others += [each for each in readings if not impossible_columns(each.position)]
    is_either_way = any(each.in_rows and not each.split.taken for each in likely)  # asked first
    if not is_either_way and any(map(_may_hide_its_cells, likely)):
        others += [x for x in usual if x.split.cells and _takes_too_many(x) and not x.in_rows]
    return likely + [each for each in others if each.position.used_cells <= cells and not lines]


def _without(readings: list[Reading], *objections: Callable[[Reading], bool]) -> list[Reading]:
    """Each objection in turn drops the readings that it applies to, unless it applies to all."""
    for objection in objections:
        readings = [each for each in readings if not objection(each)] or readings
    return readings


def _has_gap_in_a_column(reading: Reading) -> bool:
    return reading.table.has_gaps and not reading.in_rows


def _halves_a_top_row(reading: Reading) -> bool:
    """Of two lines taken, one whose gaps reach into the right half is a whole top row."""
    taken, places = reading.split.taken, reading.places.values()
    is_wide = any(len(line.words) > HALF for line in taken) or max(places, default=0) >= HALF
    return len(taken) == 2 and is_wide and _shows_gaps(reading)


def _takes_last_rows(reading: Reading) -> bool:
    return reading.in_rows and bool(reading.split.bottom) and not is_apart(reading.split)


def _has_blank_among_rows(reading: Reading) -> bool:
    return reading.in_rows and reading.skips_a_line


def _is_beyond_play(reading: Reading) -> bool:
    """Whoever sets out a puzzle may make one column too long, but a guess must be a real game."""
    return impossible_columns(reading.position) > (0 if reading.split.taken else 1)


def _may_hide_its_cells(reading: Reading) -> bool:
    """Whether its first or last column may be the cells, with an empty column left out."""
    taken = reading.split.taken
    is_marked = taken and (is_apart(reading.split) or all(line.label for line in taken))
    shows_cells = reading.position.used_cells or is_marked
    return not (reading.in_rows or shows_cells) and all(line.cards for line in reading.piles)


def _takes_too_many(reading: Reading) -> bool:
    return bool(reading.split.taken) and reading.table.is_narrow


def _shows_gaps(reading: Reading) -> bool:
    return any(
        line.shows_gaps or [reading.places[c] for c in line.cards] != list(range(len(line.cards)))
        for line in reading.split.taken
    )


def _is_off_centre(reading: Reading) -> bool:
    """Whether a top row's spacing would part the cells from the foundations elsewhere."""
    split, places = reading.split, reading.places
    if len(split.taken) != 1 or not (_shows_gaps(reading) or len(places) == 2 * HALF):
        return False
    cells, homes = ({places[card] >= HALF for card in half} for half in (split.cells, split.homes))
    return len(cells) > 1 or len(homes) > 1 or cells == homes


def _has_ace_in_a_right_cell(reading: Reading) -> bool:
    return any(card.rank == ACE and reading.places[card] >= HALF for card in reading.split.cells)


def _question(
    chosen: dict[Position, Reading], every: list[Reading], text: str, lines: Lines | None
) -> UncertainBoard | None:
    (position, reading), *others = chosen.items()
    if moved := restored(chosen, every):
        return LostSpaces([*chosen, *(_with_cells(each, len(position.cells)) for each in moved)])
    if _NAMES_AN_ORDER.search(text) or _looks_upturned(reading):
        return UncertainBoard([*chosen, *map(_upturned, chosen)])
    by_lines = {each.table.lines: at for at, each in chosen.items() if not each.split.taken}
    if len(by_lines) == len(chosen) == 2:
        question = UnbrokenDeck if is_unbroken_deck(reading.piles) else AmbiguousBoard
        return question(by_lines["rows"], by_lines["columns"])
    # No game says where the cards of a puzzle's short rows belong.
    is_ragged = len({len(column) for column in position.columns if column}) > 1
    is_puzzle = not (others or lines) and impossible_columns(position)
    if is_puzzle and is_ragged and may_have_moved_left(reading):
        return LostSpaces([position])
    if others or _may_be_damaged(reading, lines):
        return UncertainBoard(list(chosen))
    return MaybeOtherGame([position]) if may_be_another_game(reading) else None


def _may_be_damaged(reading: Reading, lines: Lines | None) -> bool:
    """Whether the only reading may be an accident, and the board that was meant can't be read."""
    split, position, piles = reading.split, reading.position, reading.piles
    if max(map(len, position.columns)) > _TALLEST:  # several columns have run together
        return True
    if _halves_a_top_row(reading):
        return True
    if reading.in_rows:  # the cells may be a row that has slipped
        may_be_stripped = len(piles) == 1 or may_have_moved_left(reading)
        return _takes_last_rows(reading) and bool(
            not split.homes or (split.top and may_be_stripped)
        )
    is_labelled = any(line.label for line in split.taken)
    if _takes_too_many(reading) and (is_labelled or impossible_columns(position)):
        return True  # a line that was taken may be one of the cards in play
    if lines or all(line.label is not None for line in piles) or is_fresh(position):
        return False
    has_full_rows = sum(len(line.cards) == WIDTH for line in piles) >= 3
    is_tapering = all(len(a.cards) >= len(b.cards) for a, b in pairwise(piles[1:]))
    looks_like_rows = has_full_rows and is_tapering and impossible_columns(position)
    return reading.table.has_gaps or bool(looks_like_rows)


def _looks_upturned(reading: Reading) -> bool:
    """Whether the columns are more like a game's if each starts with its free card."""
    position, upturned = reading.position, _upturned(reading.position)
    # A bare colon is this program's own mark for a column, and a fresh deal has no runs.
    is_ours = all(line.has_bare_colon for line in reading.piles)
    if reading.in_rows or is_ours or is_fresh(position) or impossible_columns(upturned):
        return False
    has_more_runs = in_runs(upturned) >= in_runs(position) + _MANY_IN_RUNS
    return has_more_runs or impossible_columns(position) > 0


def _upturned(position: Position) -> Position:
    return position._replace(columns=tuple(column[::-1] for column in position.columns))


def _with_cells(position: Position, cells: int) -> Position:
    places = position.cells
    if any(places[cells:]):
        places = tuple(filter(None, places))
        if len(places) > cells:
            raise TooFewCells(len(places), cells)
    return position._replace(cells=(*places, *[None] * cells)[:cells])
