"""The moves in a published solution, picked out from whatever is written around them."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from freecell.engine.errors import Unreadable
from freecell.engine.moves import Move
from freecell.engine.notation import NotAMove, read_move
from freecell.engine.position import Position
from freecell.formats.markup import unwrap

from . import fc_solve
from .card_moves import CARD_MOVE, FAULTY_CARD_MOVE, TWO_PILE_MOVES, CardMove, read_card_move
from .tidying import PHRASE, PILE_MOVE, as_written, bare_lines, without_our_words

MAX_SOLUTION_CHARS = 1_000_000  # fc-solve prints a whole board after each move
MAX_MOVES = 5_000
_MOST_LINES = 30 * MAX_MOVES

_MOVE = re.compile(PILE_MOVE, re.IGNORECASE)
_WORD = r"""\d{1,4}[.):](?=\s|$)|[^\s,;.:!?|/>→"'`“”‘’(){}\[\]*=_~-]+"""
_TOKEN = re.compile(rf"{CARD_MOVE.pattern}|{FAULTY_CARD_MOVE}|{_WORD}", re.IGNORECASE)
_PLAIN_TOKEN = re.compile(_WORD)
_LONE_MOVE = re.compile(rf"\b(?!\d\d\b){PILE_MOVE}\b", re.IGNORECASE)  # and not a number
# A line end inside a move by card, where a mail has wrapped it.
_WRAPPED = re.compile(
    r"(?:(?<=\bto)|(?<=\bonto)|(?<=\bempty)) ?\n|(?<=[CDHS♠-♧]) ?\n(?=(?:to|onto|out|home)\b)",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\d+[.):]")
_SLIP = re.compile(rf"\d[a-z]|[a-z]\d|\w\wv\d*|undo|redo|{FAULTY_CARD_MOVE}", re.IGNORECASE)
_REAL_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]|" + PHRASE.pattern)


class TooManyMoves(Unreadable):
    def __init__(self, limit: int) -> None:
        self.limit = limit
        super().__init__(f"there are more moves than the limit of {limit:,}")


class Script(NamedTuple):
    words: list[str]
    moves: list[Move | CardMove]
    from_fc_solve: bool
    # The first remark that may hide a move. It can be passed over only if the moves win.
    doubt: NotAMove | None = None
    may_start_with_count: bool = False  # as in "Solved in 48! 6a 6b"


class _Token(NamedTuple):
    text: str
    move: Move | CardMove | None


class _Part(NamedTuple):
    """A stretch of one line: moves, or else a remark."""

    moves: list[_Token]
    remark: str = ""  # its first word
    hides_move: bool = False  # whether a word of the remark looks like a move


def read_script(text: str, start: Position | None = None) -> Script:
    """Of the answers for several deals, `start` chooses its own."""
    text = unwrap(text, MAX_SOLUTION_CHARS)
    if text.count("\n") > _MOST_LINES:
        raise TooManyMoves(MAX_MOVES)
    from_fc_solve = fc_solve.is_from_fc_solve(text)
    text, is_ours = without_our_words(text, start)
    if by_card := _is_by_card(text):
        text = _WRAPPED.sub(" ", text)
    lines = bare_lines(list(fc_solve.move_lines(text)))
    tokens, doubt = _gather(_parts(lines, by_card), may_be_empty=is_ours)
    if len(tokens) > MAX_MOVES:
        raise TooManyMoves(MAX_MOVES)
    moves = [token.move or read_move(token.text, n) for n, token in enumerate(tokens, 1)]
    words = [token.text for token in tokens]
    first = "".join(filter(str.isdecimal, words[:1]))
    after_word = bool(first and re.search(rf"[^\W\d]{{2}}[ :=]{{1,3}}{first}\b", text))
    return Script(words, moves, from_fc_solve, doubt, after_word)


def _is_by_card(text: str) -> bool:
    """Whether many moves name their card. A remark such as "got the AD out" doesn't count."""
    matches = islice(CARD_MOVE.finditer(text), MAX_MOVES)
    by_card = sum(not TWO_PILE_MOVES.fullmatch(match[0]) for match in matches)
    return bool(by_card) and 2 * by_card >= len(_LONE_MOVE.findall(CARD_MOVE.sub(" ", text)))


def _parts(lines: Iterator[str], by_card: bool) -> Iterator[_Part]:
    for line in lines:
        matches = islice((_TOKEN if by_card else _PLAIN_TOKEN).finditer(line), 3 * MAX_MOVES)
        tokens = [_token(match) for match in matches]
        if any(not token.move and _REAL_WORD.search(token.text) for token in tokens):
            yield from _worded(tokens, ":" in line, by_card)
            continue
        odd = [token for token in tokens if not token.move and not _NUMBERING.fullmatch(token.text)]
        # A line such as "OK" or "0.4 s" is a remark too. Among more moves, such a word is a slip.
        end = tokens.index(odd[0]) if odd and 2 * len(odd) >= len(tokens) else len(tokens)
        if end:
            yield _Part(tokens[:end])
        if tokens[end:]:
            yield _Part([], odd[0].text, hides_move=any(char.isalnum() for char in line))


def _token(match: re.Match[str]) -> _Token:
    if match.groupdict().get("card"):
        return _Token(match[0], read_card_move(match))
    word = match[0].rstrip(".):")
    move = read_move(word.lower().replace("f", "h")) if _MOVE.fullmatch(word) else None
    return _Token(match[0], move)


def _worded(tokens: list[_Token], is_labelled: bool, by_card: bool) -> Iterator[_Part]:
    """In a sentence, moves come several together, or first. A lone 52 is likelier a number."""
    tokens = [token for token in tokens if token.move or not _NUMBERING.fullmatch(token.text)]
    groups = [list(group) for _, group in groupby(tokens, lambda token: token.move is not None)]
    words = [token.text for token in tokens if not token.move]
    for at, group in enumerate(groups):
        first = group[0]
        is_number = first.text.rstrip(".):").isdecimal()
        if not first.move:
            # One word beside the moves, with no colon, may be a slip rather than a remark.
            is_slip = len(words) == 1 and len(groups) > 1 and not is_labelled
            slips = [token for token in group if _SLIP.fullmatch(token.text)]
            yield _Part([], (slips or group)[0].text, hides_move=is_slip or bool(slips))
        elif by_card and not any(isinstance(token.move, CardMove) for token in group):
            yield _Part([], first.text, hides_move=not is_number)
        elif len(group) > 1 or not (is_number or at):
            yield _Part(group)
        elif at == 0:
            yield _Part(group, words[0], hides_move=True)
        else:
            yield _Part([], words[0], hides_move=not is_number or at == len(groups) - 1)


def _gather(parts: Iterator[_Part], *, may_be_empty: bool) -> tuple[list[_Token], NotAMove | None]:
    """The moves, and the first remark that stands among them or may hide one."""
    tokens: list[_Token] = []
    doubt = latest = None
    for part in parts:
        if part.remark:
            latest = latest or NotAMove(
                as_written(part.remark), sum(bool(each.move) for each in tokens) + 1
            )
            doubt = doubt or (latest if part.hides_move else None)
            tokens += part.moves if tokens else []  # in a title, the number is no move
        else:
            doubt = doubt or (latest if tokens else None)
            tokens += part.moves
            latest = doubt
        if len(tokens) > 2 * MAX_MOVES:
            break
    return list(_unnumbered(tokens)), doubt or (None if tokens or may_be_empty else latest)


def _unnumbered(tokens: list[_Token]) -> Iterator[_Token]:
    """A "12." is a move and a full stop, unless the numbering has led up to it."""
    count = numbered = 0
    for token in tokens:
        word = token.text.rstrip(".):")
        if word != token.text and int(word) in ((numbered + 1, count + 1) if numbered else (1,)):
            numbered = int(word)
        else:
            count += 1
            yield token._replace(text=word)
