"""Why a winning line makes its first move, read from the moves that follow it.

static/js/solver/reasons.js finds the same reasons.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from freecell.engine.autoplay import Step, play_line
from freecell.engine.cards import Card
from freecell.engine.moves import Move, carry, longest_run
from freecell.engine.position import CELLS, COLUMNS, Position

HORIZON = 5  # a reason comes true within so many moves, its own among them


class Reason(NamedTuple):
    """What the line goes on to do.

    `room`: the run from the card moves, which is too long to move now.
    `reach`: the card, which the move digs towards, goes home or comes into play.
    `empty`: the column is emptied.
    `place`: the card is put on those that have moved.
    `cell`: the card takes the last empty cell.
    """

    aim: Literal["room", "reach", "empty", "place", "cell"]
    card: Card | None = None
    column: str = ""


def reason_for(position: Position, line: Sequence[Move]) -> Reason | None:
    """The most telling one, or None if the next few moves show none."""
    steps = list(play_line(position, line[:HORIZON]))
    return next(_reasons(steps), None) if steps else None


def _reasons(steps: list[Step]) -> Iterator[Reason]:
    """The most telling first."""
    first, *later = steps
    source, target = first.move.source, first.move.target
    for step in later:
        count = step.move.count or 1
        if step.onto and longest_run(first.before) < count <= longest_run(first.after):
            yield Reason("room", step.card)
    yield from _digging(steps)
    for step in later:
        if target in COLUMNS and step.onto is first.before.pile(source)[-1]:
            yield Reason("place", step.card)
    for step in later:
        if source in CELLS and step.move.target in CELLS and step.before.free_cells == 1:
            yield Reason("cell", step.card)


def _digging(steps: list[Step]) -> Iterator[Reason]:
    """What becomes of the cards under those that move first."""
    first, *later = steps
    source, home = first.move.source, steps[-1].after.foundations
    covered = carry(first.before, first.move).pile(source)
    if gone := [card for card in covered if card.rank <= home[card.suit]]:
        yield Reason("reach", min(gone, key=lambda card: card.index))
    if source in COLUMNS and any(not step.after.pile(source) for step in steps):
        yield Reason("empty", column=source)
    for step in later:
        if step.onto in covered:
            yield Reason("reach", step.onto)
        if step.card in covered and step.move.count == 1 and step.move.target in COLUMNS:
            yield Reason("reach", step.card)
