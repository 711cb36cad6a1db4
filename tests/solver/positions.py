"""Positions for the solver's tests, and a plain search to set it against."""

from heapq import heappop, heappush
from itertools import pairwise

from hypothesis import strategies as st

from freecell.engine.autoplay import auto_play, play
from freecell.engine.cards import DECK, KING
from freecell.engine.deals import deal
from freecell.engine.history import History
from freecell.engine.moves import carry, legal_moves
from freecell.engine.notation import read_moves
from freecell.engine.position import COLUMNS, Position


def history_of(game):
    history = History(deal(game["deal"]))
    for move in read_moves(game["moves"]):
        history = history.play(move)
    return history


def wins(position, line):
    """Whether the engine takes every move, and the last one ends the game."""
    for move in read_moves(line) if isinstance(line, str) else line:
        if position.won or not isinstance(position := play(position, move), Position):
            return False
    return position.won


def key(position):
    """The same for two positions that differ only in the order of their columns or cells."""
    return frozenset(position.columns), frozenset(position.cells)


def successors(position):
    """The other positions that one move leads to."""
    after = (auto_play(carry(position, move)) for move in legal_moves(position))
    return {key(each): each for each in after if key(each) != key(position)}


def fewest_moves(start, most):
    """By a breadth-first search. None if no win has at most so many moves."""
    seen, layer = {key(start)}, [start]
    for moves in range(most + 1):
        if any(position.won for position in layer):
            return moves
        reached = {k: v for each in layer if moves < most for k, v in successors(each).items()}
        layer = [position for k, position in reached.items() if k not in seen]
        seen.update(reached)
    return None


def reachable(start, *, auto, limit):
    """Every position that the engine reaches, up to a win; None if over `limit` need a look."""

    def disorder(position):
        pairs = (pair for column in position.columns for pair in pairwise(column))
        breaks = sum(not card.fits_on(beneath) for beneath, card in pairs)
        return 2 * breaks + position.used_cells - sum(position.foundations)

    seen, waiting = {key(start): start}, [(0, 0, start)]
    for _ in range(limit + 1):
        if not waiting or (position := heappop(waiting)[2]).won:
            return list(seen.values())
        for after in (play(position, move, auto=auto) for move in legal_moves(position)):
            if seen.setdefault(key(after), after) is after:
                heappush(waiting, (disorder(after), -len(seen), after))
    return None


@st.composite
def small_positions(draw):
    """Endgames with so little room that many are lost. Safe cards may still lie free."""
    chooser = draw(st.randoms(use_true_random=True))
    foundations = tuple(chooser.randint(2, 7) for _ in range(4))
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    # Low cards tend to lie deep, where they are hard to free.
    cards.sort(key=lambda card: card.rank + chooser.uniform(0, KING))
    cells = tuple(
        cards.pop() if chooser.random() < 0.7 else None for _ in range(chooser.choice([0, 0, 1, 2]))
    )
    columns = [[] for _ in COLUMNS]
    for place, card in enumerate(cards):
        (columns[place] if place < len(COLUMNS) else chooser.choice(columns)).append(card)
    return Position(tuple(map(tuple, columns)), cells, foundations)
