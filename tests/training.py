"""Puzzles and mistakes for tests. Nothing here needs Django."""

from freecell.engine.autoplay import play
from freecell.engine.deals import deal
from freecell.engine.moves import legal_moves
from freecell.engine.notation import write_line, write_move
from freecell.formats.solutions import follow
from freecell.solver import Verdict, make_puzzle, solve_exact

# The last of these moves leaves no way to win.
CARELESS_DEAL, CARELESS_MOVES = 106091, "2d 6a 46 46 37 8b a3 7a 87 8c"
THROWN_AWAY = follow(deal(CARELESS_DEAL), CARELESS_MOVES[:-3]).position


def solution(moves, seed):
    position, line, _ = make_puzzle(moves, seed)
    return write_line(position, line)


def first_moves(position, moves, verdict):
    """Those after which a win in so many moves in all has that verdict."""
    legal = legal_moves(position)
    fitting = (m for m in legal if solve_exact(play(position, m), moves - 1).verdict is verdict)
    return [write_move(position, move) for move in fitting]


def wrong_move(position, moves):
    return first_moves(position, moves, Verdict.LOST)[0]
