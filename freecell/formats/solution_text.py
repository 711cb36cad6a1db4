"""The moves in a published solution, picked out from whatever is written around them."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from freecell.engine.deals import LAST_PRO_DEAL, deal
from freecell.engine.errors import Unreadable
from freecell.engine.moves import Move
from freecell.engine.notation import NotAMove, read_move
from freecell.engine.position import Position

from . import fc_solve
from .card_moves import CARD_MOVE, TWO_PILE_MOVES, CardMove, read_card_move
from .markup import unwrap
from .own_output import is_summary, read_answer, without_greeting

MAX_SOLUTION_CHARS = 1_000_000  # fc-solve prints a whole board after each move
MAX_MOVES = 5_000
_MOST_LINES = 30 * MAX_MOVES

_PILE_MOVE = r"[1-8a-dh][1-8a-dhf](?:v[1-9a-d])?"
_MOVE = re.compile(_PILE_MOVE, re.IGNORECASE)
_WORD = r"""\d{1,4}[.):](?=\s|$)|[^\s,;.:!?|/>→"'`“”‘’(){}\[\]*=_~-]+"""
_TOKEN = re.compile(rf"{CARD_MOVE.pattern}|{_WORD}", re.IGNORECASE)
_PLAIN_TOKEN = re.compile(_WORD)
_LONE_MOVE = re.compile(rf"\b(?!\d\d\b){_PILE_MOVE}\b", re.IGNORECASE)  # and not a number
_BARE_NUMBER = re.compile(r"^[\s|]*+(\d{1,4})[\s|]++(?=\w)")
_NUMBERING = re.compile(r"\d+[.):]")
_SLIP = re.compile(r"\d[a-z]|[a-z]\d|\w\wv\d*|undo|redo", re.IGNORECASE)
_REAL_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]")
_CARD = r"(?:10|[2-9ATJQK])[CDHS♠-♧]"
_COUNT = re.compile(r"\W*moves ?[:=] ?(\d+)\W*", re.IGNORECASE)

# What holds no moves although it may seem to, and what takes its place in a line.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\bhttps?://\S+", "link"),
        (
            rf"^\s*+#\d[\d,]*+:?(?=[\s,;|-]*+{_PILE_MOVE}\b)",
            "",
        ),  # a deal's number, and not a comment
        (r"^\s*+(?:deal|game) #?\d+ ?:", ""),
        (r"\b(?:deal|game|freecell|no)\W{0,3}\d[\d,]*", "deal"),
        (r"(?:#|//).*", ""),
        (r"^\s*+(?:foundations?|free ?cells) ?:.*", ""),  # the board
        (rf"^\s*+:(?:\s+{_CARD})*+\s*$", ""),
        (rf"^(?=.*(?<!\w)(?:[9TJQK]|10|\w(?=S))[CDHS])(?:\s*+{_CARD}){{3,}}+\s*$", ""),
        (r"\((?=[^()]{0,200}[a-z]{3})[^()]{0,200}\)", " "),  # an aside
        (r"^\W*+(?:moves?|step|solution)(?: \d+(?:-\d+)?)? ?(?::|\.(?= ))", ""),
        (r"^\s*+\d+-\d+:", ""),  # the numbers of a line's moves
        (r"\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})\b", "date"),
        (r"(?:(?<=[a-z]{2} )|(?<=[a-z][:,] ))\d\d?(?::\d\d){1,2}\b", "time"),
        (
            r"\b\d[\d,]{0,12}[ -](?:moves?|steps?|cards?|cells?|min(?:ute)?s?|sec(?:ond)?s?)\b",
            "count",
        ),
        (
            r"\b(?:score|length|total|time|par|states|positions) ?[:=]? ?\d[\d,.]*+(?! \w\w\b)",
            "count",
        ),
        (r"(?<![\w-])([1-8a-d]) ?(?:-*>|→|-| to ) ?([1-8a-dhf](?:v\w)?)(?![\w-])", r"\1\2"),
    ]
]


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


class _Token(NamedTuple):
    text: str
    move: Move | CardMove | None


class _Line(NamedTuple):
    """A line, or a part of one: moves, or else a remark."""

    moves: list[_Token]
    remark: str = ""  # its first word
    hides_move: bool = False  # whether a word of the remark looks like a move


def read_script(text: str, start: Position | None = None) -> Script:
    """Of the answers for several deals, `start` chooses its own."""
    text = unwrap(text, MAX_SOLUTION_CHARS)
    if text.count("\n") > _MOST_LINES:
        raise TooManyMoves(MAX_MOVES)
    from_fc_solve = fc_solve.is_from_fc_solve(text)
    text, is_ours = _without_our_words(text, start)
    lines = _with_numbering(_without_count(list(fc_solve.move_lines(text))))
    tokens, doubt = _gather(_lines(lines, _is_by_card(text)), may_be_empty=is_ours)
    if len(tokens) > MAX_MOVES:
        raise TooManyMoves(MAX_MOVES)
    moves = [token.move or read_move(token.text, n) for n, token in enumerate(tokens, 1)]
    return Script([token.text for token in tokens], moves, from_fc_solve, doubt)


def _without_our_words(text: str, start: Position | None) -> tuple[str, bool]:
    """The text with each of our own answers cut down to its moves, and whether there was one."""
    lines = (
        [text]
        if text.lstrip()[:1] == "{" and read_answer(text)
        else without_greeting(text).split("\n")
    )
    answers = {at: answer for at, line in enumerate(lines) if (answer := read_answer(line))}
    if start and len({answer.deal for answer in answers.values()}) > 1:
        ours = (answer for answer in answers.values() if _is_deal(answer.deal, start))
        if answer := next(ours, None):
            return answer.moves, True
    kept = (answers[at].moves if at in answers else line for at, line in enumerate(lines))
    return "\n".join(line for line in kept if not is_summary(line)), bool(answers)


def _is_deal(number: str, start: Position) -> bool:
    is_number = number.isascii() and number.isdecimal() and len(number) <= 10
    return (
        is_number
        and 0 < int(number) <= LAST_PRO_DEAL
        and deal(int(number)).columns == start.columns
    )


def _without_count(lines: list[str]) -> list[str]:
    """ "Moves: 52" is a count, unless it starts a list that has one move to a line."""
    lines = [line for line in lines if line.strip()]
    for at, line in enumerate(lines):
        if count := _COUNT.fullmatch(line):
            listed = [later for later in lines[at + 1 :] if _MOVE.fullmatch(later.strip())]
            starts_list = listed[:1] == lines[at + 1 : at + 2] and (bool(listed) or at == 0)
            if not starts_list or int(count[1]) == len(listed):
                return lines[:at] + lines[at + 1 :]
            break
    return lines


def _is_by_card(text: str) -> bool:
    """Whether many moves name their card. A remark such as "got the AD out" doesn't count."""
    matches = islice(CARD_MOVE.finditer(text), MAX_MOVES)
    by_card = sum(not TWO_PILE_MOVES.fullmatch(match[0]) for match in matches)
    return bool(by_card) and 2 * by_card >= len(_LONE_MOVE.findall(CARD_MOVE.sub(" ", text)))


def _with_numbering(lines: list[str]) -> list[str]:
    """If the first line of moves starts with a bare 1, the others start with their numbers too."""
    numbers = [match[1] for match in map(_BARE_NUMBER.match, lines) if match]
    if numbers[:1] != ["1"] or len(numbers) < 2:
        return lines
    return [_BARE_NUMBER.sub(r"\1. ", line) for line in lines]


def _lines(lines: list[str], by_card: bool) -> Iterator[_Line]:
    for line in lines:
        for pattern, replacement in _REWRITES:
            line = pattern.sub(replacement, line)
        matches = islice((_TOKEN if by_card else _PLAIN_TOKEN).finditer(line), 3 * MAX_MOVES)
        tokens = [_token(match) for match in matches]
        if any(not token.move and _REAL_WORD.search(token.text) for token in tokens):
            yield from _worded(tokens, ":" in line, by_card)
            continue
        odd = [token for token in tokens if not token.move and not _NUMBERING.fullmatch(token.text)]
        # A line such as "OK" or "0.4 s" is a remark too. Among more moves, such a word is a slip.
        end = tokens.index(odd[0]) if odd and 2 * len(odd) >= len(tokens) else len(tokens)
        if end:
            yield _Line(tokens[:end])
        if tokens[end:]:
            yield _Line([], odd[0].text, hides_move=any(char.isalnum() for char in line))


def _token(match: re.Match[str]) -> _Token:
    if match.groupdict().get("card"):
        return _Token(match[0], read_card_move(match))
    word = match[0].rstrip(".):")
    move = read_move(word.lower().replace("f", "h")) if _MOVE.fullmatch(word) else None
    return _Token(match[0], move)


def _worded(tokens: list[_Token], is_labelled: bool, by_card: bool) -> Iterator[_Line]:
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
            is_slip |= any(_SLIP.fullmatch(token.text) for token in group)
            yield _Line([], first.text, hides_move=is_slip)
        elif by_card and not any(isinstance(token.move, CardMove) for token in group):
            yield _Line([], first.text, hides_move=not is_number)
        elif len(group) > 1 or not (is_number or at):
            yield _Line(group)
        elif at == 0:
            yield _Line(group, words[0], hides_move=True)
        else:
            yield _Line([], words[0], hides_move=not is_number or at == len(groups) - 1)


def _gather(lines: Iterator[_Line], *, may_be_empty: bool) -> tuple[list[_Token], NotAMove | None]:
    """The moves, and the first remark that stands among them or may hide one."""
    tokens: list[_Token] = []
    doubt = latest = None
    for line in lines:
        if line.remark:
            latest = latest or NotAMove(line.remark, sum(bool(each.move) for each in tokens) + 1)
            doubt = doubt or (latest if line.hides_move else None)
            tokens += line.moves if tokens else []  # in a title, the number is no move
        else:
            doubt = doubt or (latest if tokens else None)
            tokens += line.moves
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
