"""A solution's lines, with what only looks like a move taken out: counts, dates and labels."""

import re
import string
from collections.abc import Callable, Iterator

from freecell.engine.deals import LAST_PRO_DEAL, deal
from freecell.engine.position import Position
from freecell.formats.own_output import is_summary, read_answer, without_greeting

from .card_moves import CARD_MOVE

PILE_MOVE = r"[1-8a-dh][1-8a-dhf](?:v[1-9a-d])?"  # f is home too

_CARD = r"(?:10|[2-9ATJQK])[CDHS♠-♧]"
_NEVER_A_MOVE = r"(?<!\w)(?:[9TJQK]|10|\w(?=S))[CDHS]"  # a card such as JD, unlike 4C
_UNITS = r"(?:move|step|card|cell|min|minute|sec|second)s?"
_FIGURES = "score|length|total|time|par|states|positions"
_COUNT = re.compile(r"\W*moves ?[:=] ?(\d{1,4})\W*", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"^[\s|]*+(\d{1,4})[\s|]++(?=\w)")

# Private characters stand in for the spaces and signs of a phrase that must stay in one piece.
_SIGNS = " " + string.punctuation
_STAND_INS = "".join(chr(0xE000 + ord(sign)) for sign in _SIGNS)
PHRASE = re.compile(f"[{_STAND_INS}]")


def _phrase(match: re.Match[str]) -> str:
    """One word, which makes its line a remark."""
    return f"{match[0]} ".translate(str.maketrans(_SIGNS, _STAND_INS))


def as_written(word: str) -> str:
    return word.translate(str.maketrans(_STAND_INS, _SIGNS)).strip()


# Each pattern, and what takes its place in a line.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\bhttps?://\S+", _phrase),
    # Deal numbers, and then comments, which also start with #.
    (rf"^\s*+#\d[\d,]*+:?(?=[\s,;|-]*+{PILE_MOVE}\b)", ""),
    (rf"^\s*+#\d[\d,]*+(?=(?: [^\W\d]+){{1,6}}:?(?: {PILE_MOVE}){{3}})", ""),
    (r"^\W*+(?:[^\W\d]{2,}+[ ,]+){1,8}\(?\d+\)? ?:(?!\d)", ""),  # "Solved in 42:"
    (r"^\s*+(?:deal|game) #?\d+ ?:", ""),
    (rf"^\s*+(?!{PILE_MOVE}\b)\d++(?=(?:\s++{PILE_MOVE}\b){{3}})", ""),  # a line of --games
    (r"\b(?:deal|game|freecell|no)\W{0,3}\d[\d,]*", _phrase),
    (r"(?:#|//).*", ""),
    # A board.
    (r"^\s*+(?:foundations?|free ?cells) ?:.*", ""),
    (rf"^\s*+:(?:\s+{_CARD})*+\s*$", ""),
    (rf"^(?=.*{_NEVER_A_MOVE})(?:\s*+{_CARD}){{3,}}+\s*$", ""),
    # Words in brackets, "Move 12:" and "11-20:".
    (r"\((?=[^()]{0,200}[a-z]{3})[^()]{0,200}\)", " "),
    (r"^\W*+(?:moves?|step|solution)(?: \d+(?:-\d+)?)? ?(?::|\.(?= ))", ""),
    (r"^\s*+\d+-\d+:", ""),
    (r"\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})\b", _phrase),
    (r"(?:(?<=[a-z]{2} )|(?<=[a-z][:,] ))\d\d?(?::\d\d){1,2}\b", _phrase),
    (rf"\b\d[\d,]{{0,12}}[ -]{_UNITS}\b", _phrase),
    (rf"\b(?:{_FIGURES}) ?[:=]? ?\d[\d,.]*+(?! \w\w\b)", _phrase),
    (rf"\b(\d{{1,4}}\.)(?={PILE_MOVE}\b)", r"\1 "),  # "1.8a"
    # A move that is said twice: "5h (AH)" and "6a 3D to free cell".
    (rf"\b({PILE_MOVE}) ?\({_CARD}\)", r"\1"),
    (rf"^(\s*+(?:\d+[.)]\s++)?){PILE_MOVE}[\s:=(]++(?={CARD_MOVE.pattern}\)?\s*$)", r"\1"),
    # "3-a" and "3 to a" are 3a.
    (r"(?<![\w-])([1-8a-d]) ?(?:-*>|→|-| to ) ?([1-8a-dhf](?:v\w)?)(?![\w-])", r"\1\2"),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _REWRITES]


def bare_lines(lines: list[str]) -> Iterator[str]:
    for line in _with_numbering(_without_count([line for line in lines if line.strip()])):
        for pattern, replacement in _COMPILED:
            line = pattern.sub(replacement, line)
        yield line


def without_our_words(text: str, start: Position | None) -> tuple[str, bool]:
    """The text with each of our own answers cut down to its moves, and whether there was one.

    Of the answers for several deals, only that for `start` is kept.
    """
    is_one_object = text.lstrip().startswith("{") and read_answer(text)
    lines = [text] if is_one_object else without_greeting(text).split("\n")
    answers = {at: answer for at, line in enumerate(lines) if (answer := read_answer(line))}
    if start and len({answer.deal for answer in answers.values()}) > 1:
        for answer in answers.values():
            if _is_deal(answer.deal, start):
                return answer.moves, True
    kept = (answers[at].moves if at in answers else line for at, line in enumerate(lines))
    return "\n".join(line for line in kept if not is_summary(line)), bool(answers)


def _is_deal(text: str, start: Position) -> bool:
    number = int(text) if re.fullmatch("[0-9]{1,10}", text) else 0
    return 0 < number <= LAST_PRO_DEAL and deal(number).columns == start.columns


def _without_count(lines: list[str]) -> list[str]:
    """A line such as "Moves: 52" is a count, unless it starts a list of one move to a line."""
    for at, line in enumerate(lines):
        if count := _COUNT.fullmatch(line):
            later = lines[at + 1 :]
            listed = [each for each in later if re.fullmatch(PILE_MOVE, each.strip().lower())]
            starts_list = listed[:1] == later[:1] and (bool(listed) or at == 0)
            return lines if starts_list and int(count[1]) != len(listed) else lines[:at] + later
    return lines


def _with_numbering(lines: list[str]) -> list[str]:
    """If the first line of moves starts with a bare 1, the others start with their numbers too."""
    numbers = [match[1] for match in map(_BARE_NUMBER.match, lines) if match]
    if numbers[:1] != ["1"] or len(numbers) < 2:
        return lines
    return [_BARE_NUMBER.sub(r"\1. ", line) for line in lines]
