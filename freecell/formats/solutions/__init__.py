"""Replay a solution as it is published.

Writers leave out how many cards go to an empty column, and differ on which moves home they
write. So every way to read the text is played at once, and those that go wrong drop out.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from freecell.engine.autoplay import auto_play, safe_move
from freecell.engine.errors import Unreadable
from freecell.engine.moves import Move, carried, carry, check
from freecell.engine.position import COLUMNS, HOME, Position
from freecell.engine.refusals import Refusal
from freecell.formats.english import reason

from .card_moves import CardMove
from .script import Script, read_script

MAX_TRIES = 50_000  # moves played, over all the readings of one text


@dataclass(frozen=True)
class Reading:
    moves: tuple[Move, ...]  # checked, and to be played with auto-play on
    position: Position

    @property
    def won(self) -> bool:
        return self.position.won


class IllegalMove(Exception):
    """A move that can be read, but that no reading of the moves before it allows."""

    def __init__(self, number: int, text: str, refusal: Refusal) -> None:
        self.number, self.text, self.refusal = number, text, refusal
        super().__init__(f"move {number} ({text}) is not legal: {reason(refusal)}")


class TooManyReadings(Unreadable):
    def __init__(self, number: int) -> None:
        self.number = number
        super().__init__(
            f"by move {number} there are too many ways to read this; "
            "say how many cards go to each empty column, as in 35v2"
        )


class _Table(NamedTuple):
    """Where one reading has got to."""

    position: Position  # with auto-play on
    unplayed: Position | None = None  # for a writer with no auto-play, the table that they see
    sent_home: str = ""  # piles that auto-play has just taken from, which a writer may mention


# The moves so far, latest first. Readings share what they have in common.
_Trail = tuple[Move, "_Trail"] | None


def follow(start: Position, text: str) -> Reading:
    """Play the moves in `text`. Raises `IllegalMove` or an `Unreadable`.

    A reading that wins is taken, and moves after the win are ignored. Otherwise the text is
    read with auto-play on, if it can be, and with the longest runs that play on.
    """
    script = read_script(text, start)
    if script.may_start_with_count and not _wins(start, script):
        rest = script._replace(words=script.words[1:], moves=script.moves[1:])
        script = rest if _wins(start, rest) else script
    try:
        reading = _play(start, script)
    except IllegalMove as error:
        if script.doubt and (script.doubt.number or 0) <= error.number:
            raise script.doubt from None
        raise
    if script.doubt and not reading.won:
        raise script.doubt
    return reading


def _wins(start: Position, script: Script) -> bool:
    with suppress(IllegalMove, TooManyReadings):
        return _play(start, script).won
    return False


def _play(start: Position, script: Script) -> Reading:
    # Dictionaries keep their order, which here is that of preference.
    openings = [_Table(start), _Table(start, unplayed=start)]
    if script.from_fc_solve or any(isinstance(move, CardMove) for move in script.moves):
        openings.reverse()
    tables: dict[_Table, _Trail] = dict.fromkeys(openings)
    tries = 0
    for number, (word, move) in enumerate(zip(script.words, script.moves, strict=True), 1):
        if any(table.position.won for table in tables):
            break
        after: dict[_Table, _Trail] = {}
        for table, trail in tables.items():
            for following, played in _advance(table, move):
                after.setdefault(following, (played, trail) if played else trail)
                if (tries := tries + 1) > MAX_TRIES:
                    raise TooManyReadings(number)
        if not after:
            raise IllegalMove(number, word, _refusal(next(iter(tables)), move))
        tables = after
    best = max(tables, key=lambda table: table.position.won)
    return Reading(_unwind(tables[best]), best.position)


def _refusal(table: _Table, written: Move | CardMove) -> Refusal:
    position = table.unplayed or table.position
    move = written.on(position) if isinstance(written, CardMove) else written
    refusal = move if isinstance(move, Refusal) else check(position, move)
    assert isinstance(refusal, Refusal)
    return refusal


def _advance(table: _Table, move: Move | CardMove) -> Iterator[tuple[_Table, Move | None]]:
    """Each table that a written move may lead to, with the move that we play for it, if any."""
    position, unplayed, sent_home = table
    if isinstance(move, CardMove):
        between_piles = move.on(unplayed or position)
        if not isinstance(between_piles, Refusal):
            yield from _advance(table, between_piles)
        elif not unplayed and move.target == HOME and position.find(move.card)[0] == HOME:
            yield table, None
        return
    if unplayed:
        for meant in _meanings(unplayed, move):
            yield _without_auto_play(position, unplayed, meant)
        return
    for meant in _meanings(position, move):
        yield _with_auto_play(position, meant, sent_home if move.target == HOME else ""), meant
    if move.target == HOME and move.count in (None, 1) and move.source in sent_home:
        yield _Table(position, sent_home=sent_home.replace(move.source, "", 1)), None


def _meanings(position: Position, move: Move) -> list[Move]:
    """The legal moves that a written one may stand for, longest first."""
    longest = check(position, move)
    if isinstance(longest, Refusal):
        return []
    if move.count is None and move.target in COLUMNS and not position.pile(move.target):
        return [Move(move.source, move.target, n) for n in range(longest.count or 1, 0, -1)]
    return [longest]


def _with_auto_play(position: Position, move: Move, sent_home: str) -> _Table:
    position = carry(position, move)
    while safe := safe_move(position):
        position, sent_home = carry(position, safe), sent_home + safe.source
    return _Table(position, sent_home=sent_home)


def _without_auto_play(
    position: Position, unplayed: Position, move: Move
) -> tuple[_Table, Move | None]:
    """Make the writer's move, less any cards that auto-play has taken home.

    What remains is legal: nothing still in play fits on a safe card, and we have no less room.
    """
    count = sum(card.rank > position.foundations[card.suit] for card in carried(unplayed, move))
    played = Move(move.source, move.target, count) if count else None
    if played:
        position = auto_play(carry(position, played))
    return _Table(position, carry(unplayed, move)), played


def _unwind(trail: _Trail) -> tuple[Move, ...]:
    moves = []
    while trail:
        move, trail = trail
        moves.append(move)
    return tuple(reversed(moves))
