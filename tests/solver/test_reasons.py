"""Each reason is held to what its sentence says, in the positions that the hints lead to."""

from collections import Counter

import pytest

from freecell import solver
from freecell.engine.autoplay import play
from freecell.engine.cards import CARDS
from freecell.engine.deals import deal
from freecell.engine.moves import carried, check
from freecell.engine.notation import read_moves
from freecell.engine.position import CELLS, COLUMNS, HOME
from freecell.engine.refusals import Refusal
from freecell.solver import Reason, reason_for
from tests.engine.drawing import board

NEXT_FEW = 5


def hints(number):
    """The line that a deal's hints keep to, and every position along it."""
    line = solver.solve_short(deal(number), solver.QUICK).line
    positions = [deal(number)]
    for move in line:
        positions.append(play(positions[-1], move))
    return line, positions


def comes_true(reason, moves, positions):
    now, first, card = positions[0], moves[0], reason.card
    later = list(zip(moves, positions, strict=False))[1:]
    moving = [(move, before) for move, before in later if carried(before, move)[0] is card]
    if reason.aim == "empty":
        return first.source == reason.column and any(
            not p.pile(reason.column) for p in positions[1:]
        )
    if reason.aim == "reach":
        pile, lifted = now.find(card)
        is_free = any(p.find(card)[0] == HOME or p.find(card) == (pile, 1) for p in positions[1:])
        return pile == first.source and lifted > first.count and is_free
    if reason.aim == "room":
        without = (1 + now.free_cells) << now.columns.count(())
        return any(move.count > without for move, _ in moving)
    if reason.aim == "place":
        return any(
            before.pile(m.target)[-1:] == carried(now, first)[-1:]
            for m, before in moving
            if m.target in COLUMNS
        )
    return first.source in CELLS and any(m.target in CELLS and b.free_cells == 1 for m, b in moving)


def test_over_500_deals_every_reason_comes_true_and_most_hints_have_one():
    aims = Counter()
    for number in range(1, 501):
        line, positions = hints(number)
        for made in range(len(line)):
            reason = reason_for(positions[made], line[made:])
            aims[reason and reason.aim] += 1
            few = line[made : made + NEXT_FEW], positions[made : made + NEXT_FEW + 1]
            assert not reason or comes_true(reason, *few), (number, made, reason)
    assert set(aims) == {"reach", "empty", "room", "place", "cell", None}
    assert aims[None] <= 0.3 * aims.total()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1c 1d", Reason("reach", CARDS["AC"])),
        ("23", Reason("empty", column="2")),
        ("a4 56", Reason("room", CARDS["9H"])),
        ("4c", None),
        ("1c", None),  # the line stops short of the ace
        ("1c 11 1d", None),  # nothing after an illegal move is believed
    ],
)
def test_a_reason_is_given_only_if_the_line_shows_it(line, reason):
    position = board("""
        Freecells: 5D KH - -
        : AC 7H KS
        : 4D
        : 2C 3C 4C 7C 8C 9C JD 5C
        : TC QC KC AD 3D 6D QH 6S
        : 2D 9H 8S 7D 6C
        : 8D 9D TD AH 2H 3H 3S TS
        : 4H 5H 6H 8H TH JH KD JC
        : AS 2S 4S 5S 7S 9S JS QS QD
    """)
    assert isinstance(check(position, read_moves("56")[0]), Refusal)
    assert reason_for(position, read_moves(line)) == reason
