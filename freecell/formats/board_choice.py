"""Which of a board's readings to take, and when to ask its writer instead."""

import re
from itertools import pairwise

from freecell.engine.position import Position

from .board_doubts import doubt, impossible_columns, in_runs, is_fresh, is_reachable, must_confirm
from .board_errors import (
    AmbiguousBoard,
    FewerCells,
    LostSpaces,
    MaybeOtherGame,
    TooFewCells,
    UnbrokenDeck,
    UncertainBoard,
)
from .board_games import cells_shown, check_columns, may_be_another_game
from .board_gaps import closed, placings, possible_damage, stripped
from .board_layout import Lines, is_unbroken_deck
from .board_readings import Reading

# A column's "top" is its free card to some people, and its most covered one to others.
_NAMES_AN_ORDER = re.compile(
    r"\b(?:(?:top|bottom|free|exposed|playable)(?:most)?(?: cards?)? (?:is |comes )?first"
    r"|first card is (?:the |on )?(?:top|bottom|free|exposed)|top[ -]to[ -]bottom"
    r"|bottom[ -](?:to[ -]top|up)|reversed|reverse order|upside[ -]down)\b",
    re.IGNORECASE,
)
_MANY_IN_RUNS = 2  # a shuffle seldom leaves so many
_MOST_RESTORED = 2  # readings, since each adds several boards to the question


def choose(
    sound: list[Reading], others: list[Reading], text: str, cells: int, lines: Lines | None
) -> Position:
    """Raises an `UncertainBoard` that offers the likely readings, unless one is certain."""
    chosen = {_with_cells(each.position, cells): each for each in _fitting(sound, cells, lines)}
    first = next(iter(chosen.values()))
    if not lines:
        check_columns(first)
    question = _question(chosen, sound + others, text, lines)
    positions = question.readings if question else tuple(chosen)
    shown = cells_shown(first, text)
    if shown < cells and (fewer := [each for each in positions if each.used_cells <= shown]):
        raise FewerCells(shown, [*(_with_cells(each, shown) for each in fewer), *positions])
    if question:
        raise question
    return positions[0]


def _question(
    chosen: dict[Position, Reading], every: list[Reading], text: str, lines: Lines | None
) -> UncertainBoard | None:
    (position, reading), *others = chosen.items()
    if moved := _with_gaps_restored(chosen, every):
        return LostSpaces([*chosen, *moved])
    if _NAMES_AN_ORDER.search(text) or _looks_upturned(reading):
        return UncertainBoard([*chosen, *map(_upturned, chosen)])
    by_lines = {each.layout.lines: at for at, each in chosen.items() if not each.inferred}
    if len(by_lines) == len(chosen) == 2:
        question = UnbrokenDeck if is_unbroken_deck(reading.piles) else AmbiguousBoard
        return question(by_lines["rows"], by_lines["columns"])
    # No game says where the cards of a puzzle's short rows belong.
    is_puzzle = not (others or lines or is_reachable(reading))
    is_ragged = len({len(column) for column in position.columns if column}) > 1
    if is_puzzle and is_ragged and possible_damage(reading) in (closed, stripped):
        return LostSpaces([position])
    if others or must_confirm(reading):
        return UncertainBoard(list(chosen))
    return MaybeOtherGame([position]) if may_be_another_game(reading) else None


def _with_gaps_restored(chosen: dict[Position, Reading], every: list[Reading]) -> list[Position]:
    """Other games in progress that a web page could have turned into this text."""
    in_rows = [each for each in chosen.values() if each.in_rows]
    in_rows = in_rows or [
        each for each in every if possible_damage(each) is closed and _has_no_blanks(each)
    ]
    cells, seen = len(next(iter(chosen)).cells), [set(each.columns) for each in chosen]
    found: list[Position] = []
    for reading in sorted(in_rows, key=doubt)[:_MOST_RESTORED]:
        if (damage := possible_damage(reading)) and reading.position.used_cells <= cells:
            position = _with_cells(reading.position, cells)
            # If no game leads to the rows as they stand, none of their spaces can be trusted.
            is_real = is_reachable(reading)
            found += placings(position, damage) or ([] if is_real else placings(position, closed))
    return [each for each in dict.fromkeys(found) if set(each.columns) not in seen]


def _has_no_blanks(reading: Reading) -> bool:
    """A blank line among the cards is an empty column. It can't be a row."""
    return len({lower.number - upper.number for upper, lower in pairwise(reading.piles)}) <= 1


def _looks_upturned(reading: Reading) -> bool:
    """Whether the columns are more like a game's if each starts with its free card."""
    position, upturned = reading.position, _upturned(reading.position)
    # A bare colon is this program's own mark for a column, and a fresh deal has no runs.
    is_ours = all(line.label == "" and line.ordinal is None for line in reading.piles)
    if reading.in_rows or is_ours or is_fresh(position):
        return False
    return not impossible_columns(upturned) and (
        not is_reachable(reading) or in_runs(upturned) >= in_runs(position) + _MANY_IN_RUNS
    )


def _upturned(position: Position) -> Position:
    return position._replace(columns=tuple(column[::-1] for column in position.columns))


def _fitting(sound: list[Reading], cells: int, lines: Lines | None) -> list[Reading]:
    offered = _shortlist(sound)
    if not (lines or any(map(_shows_its_cells, offered))):
        # The first line or the last may be the cells, if an empty column has left no trace.
        homes = offered[0].position.foundations
        in_columns = (each for each in sound if not each.in_rows and each.position.used_cells)
        offered += [each for each in in_columns if each.position.foundations == homes]
    fitting = [each for each in offered if each.position.used_cells <= cells]
    if not fitting:  # in a game with fewer cells, the foundations start further left
        alike = (each for each in sound if each.position.columns == offered[0].position.columns)
        fitting = [each for each in alike if each.position.used_cells <= cells]
    return fitting or offered


def _shortlist(sound: list[Reading]) -> list[Reading]:
    """The readings that the text favours, and any other that looks more like a real game."""
    least = min(map(doubt, sound))
    best = [each for each in sound if doubt(each) == least]
    real = [each for each in best if is_reachable(each)]
    if real and any(each.inferred for each in best):
        best = real
    elif real:  # someone who sets out a puzzle may well make one column too long
        best = [each for each in best if impossible_columns(each.position) <= 1]
    most = max((_built(each.position) for each in real), default=-1)
    rivals = [each for each in sound if doubt(each) == least + 1 and is_reachable(each)]
    return best + [each for each in rivals if _built(each.position) > most]


def _shows_its_cells(reading: Reading) -> bool:
    """Whether the text leaves no room for a line of cells that passes for a column."""
    return (
        reading.in_rows
        or reading.position.used_cells > 0
        or (reading.inferred and reading.parting.is_marked)
        or not all(line.cards for line in reading.piles)
    )


def _built(position: Position) -> int:
    """How many cards lie on a card that they fit, as play leaves them."""
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return sum(card.fits_on(beneath) for beneath, card in pairs)


def _with_cells(position: Position, cells: int) -> Position:
    places = position.cells
    if any(places[cells:]):
        places = tuple(filter(None, places))
        if len(places) > cells:
            raise TooFewCells(len(places), cells)
    return position._replace(cells=(*places, *[None] * cells)[:cells])
