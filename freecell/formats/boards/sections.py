"""Boards in sections, where a label stands above its cards and not beside them."""

from freecell.engine.cards import KING, RANKS, SUITS, card_of
from freecell.engine.position import MAX_CELLS

from .labels import foundation_words
from .lines import Line, Role, are_homes, piles_of
from .words import Spelling, Word

_HEIGHTS = {sign: rank for rank, letter in enumerate(RANKS, 1) for sign in (letter, str(rank))}
_SET_ASIDE = (Role.CELLS, Role.FOUNDATIONS)


def join_sections(board: list[Line], spelling: Spelling) -> list[Line]:
    """The board with each section's cards on the line of its heading."""
    columns = [line for line in board if line.label == "column"]
    columns_are_headings = len(columns) > 1 and not any(line.cards for line in columns)
    sections = _sections(board)
    with_piles = [at for at, lines in enumerate(sections) if piles_of(lines)]
    joined: list[Line] = []
    for at, (heading, *under) in enumerate(sections):
        content = [line for line in under if line.words and line.role is not Role.RULER]
        # "Freecells:" with only the cards in play below it says that the cells are empty.
        is_section = _is_heading(heading) and with_piles not in ([], [at])
        words = None
        if is_section:
            is_cells = heading.role is Role.CELLS
            words = _cells(content) if is_cells else _foundations(content, spelling)
        elif heading.label == "column" and columns_are_headings:
            words = [word for line in piles_of(content) for word in line.words]
        joined += [heading._replace(words=words)] if words else [heading, *under]
    return [_with_suits(line, joined) for line in joined]


def _with_suits(line: Line, board: list[Line]) -> Line:
    """Foundations such as "3 0 1 1" name no suits, but the cards still in play show them."""
    texts = [word.text.upper() for word in line.words if not word.is_gap]
    if line.role is not Role.FOUNDATIONS or not texts or not all(map(_HEIGHTS.get, texts)):
        return line
    in_play = [card for other in board if other is not line for card in other.cards]
    lowest = [
        min((c.rank for c in in_play if c.suit == suit), default=KING + 1)
        for suit in range(len(SUITS))
    ]
    if sorted(map(_HEIGHTS.__getitem__, texts)) != sorted(rank - 1 for rank in lowest if rank > 1):
        return line
    return line._replace(
        words=[Word(f"{suit}-{rank - 1}", 0) for suit, rank in zip(SUITS, lowest, strict=True)]
    )


def _is_heading(line: Line) -> bool:
    """Whether this is a label for the cells or the foundations with nothing beside it."""
    return line.role in _SET_ASIDE and line.label is not None and not line.words


def _sections(board: list[Line]) -> list[list[Line]]:
    sections: list[list[Line]] = []
    for line in board:
        labelled = line.role in _SET_ASIDE and line.label is not None
        if not sections or labelled or line.role is Role.HEADING or line.label in ("row", "column"):
            sections.append([])
        sections[-1].append(line)
    return sections


def _foundations(content: list[Line], spelling: Spelling) -> list[Word] | None:
    lines = [foundation_words(line.text, spelling) for line in content]
    piles = [words for words in lines if any(word.foundation for word in words)]
    words = [word for pile in piles for word in pile]
    homes = [home for word in words if (home := word.foundation) and home[1]]
    return words if are_homes([card_of(rank, suit) for suit, rank in homes]) else None


def _cells(content: list[Line]) -> list[Word] | None:
    lines = piles_of(content)
    if sum(len(line.cards) for line in lines) > 2 * MAX_CELLS or len(lines) > MAX_CELLS:
        return None
    if len(lines) > 1 and all(len(line.cards) <= 1 for line in lines):  # a list, a cell to a line
        return [(line.words or [Word("", 0)])[-1] for line in lines]
    return lines[0].words if len(lines) == 1 else None
