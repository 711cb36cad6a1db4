"""Rewrites the rarer shapes of a board as ordinary lines of cards."""

import re
from itertools import pairwise

from freecell.engine.cards import DECK
from freecell.engine.position import COLUMNS
from freecell.formats.own_output import is_sentence

from .labels import COLUMN_LABEL, HOME_LABEL
from .words import Spelling

_RANK, _SUIT = r"1[0-3]|[0-9ATJQK]", "[CDHS♠-♧]"
_SPLIT_CARD = re.compile(
    rf"(?<![\w♠-♧-])(?:({_RANK})(?:[-_]| (?=[♠-♧]))({_SUIT})|({_SUIT})[-_]({_RANK}))(?![\w♠-♧-])",
    re.IGNORECASE,
)
_COLUMN_START = re.compile(rf" *(?:(?:{COLUMN_LABEL}) ?)?[1-8]?:", re.IGNORECASE)
_ONLY_CARDS = re.compile(rf"(?: *(?:{_RANK}){_SUIT})+ *", re.IGNORECASE)
_SPACED_ROW = re.compile(r"(?: *+\S{2,3}(?: |$)){3,} *")
_SKIPPED = "#"  # a comment, which keeps the numbers of the lines below it
_MOST_FOUNDATIONS = 4  # which are written like split cards: H-5
# What may stand for the line ends of a board that is written on one line.
_LINE_BREAKS = [
    r"\\n",
    r"(?<=\s)(?=:(?: |$))",
    rf"(?i)(?<=\s)(?=(?:{COLUMN_LABEL}|row) ?\d ?:)",
    r"(?<=[\])]) *+,? *+(?=[\[(])",
    "/",
    ";",
    r"\|",
    ",",
]


def tidied(lines: list[str]) -> list[str]:
    """The same number of lines, after each of the steps at the end of this file."""
    for step in _STEPS:
        lines = step(lines)
    return lines


def unfolded(lines: list[str], spelling: Spelling) -> list[str]:
    """The lines, with a board that is written on one of them cut at its separators."""
    longest = max(lines, key=len)
    cards, at = len(re.findall(spelling.pattern, longest)), lines.index(longest)
    for pattern in _LINE_BREAKS if len(DECK) // 4 < cards < 2 * len(DECK) else []:
        parts = re.split(pattern, longest.strip(" |"))
        if 6 <= len(parts) <= min(20, cards / 1.5):  # rows or columns, and not single cards
            return [*lines[:at], *(part.strip() for part in parts), *lines[at + 1 :]]
    return lines


def _without_our_verdicts(lines: list[str]) -> list[str]:
    return [_SKIPPED if is_sentence(line) else line for line in lines]


def _single_spaced(lines: list[str]) -> list[str]:
    """In double-spaced text, only every second blank line could be an empty column."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if len(filled) > 5 and all((at - filled[0]) % 2 == 0 for at in filled):
        return [_SKIPPED if (at - filled[0]) % 2 else line for at, line in enumerate(lines)]
    return lines


def _with_a_bar_for_a_slash(lines: list[str]) -> list[str]:
    return [re.sub(r"(?<=\s)/(?=\s)", "|", x) if x.count("/") == 1 else x for x in lines]


def _with_a_left_border(lines: list[str]) -> list[str]:
    """Without one, a table's first bar would be taken for it."""
    if sum(line.count("|") > 2 and not line.lstrip().startswith("|") for line in lines) > 2:
        return [f"|{line}" if "|" in line else line for line in lines]
    return lines


def _with_cards_in_one_piece(lines: list[str]) -> list[str]:
    in_play = (line for line in lines if not re.search(HOME_LABEL, line, re.IGNORECASE))
    if len(_SPLIT_CARD.findall("\n".join(in_play))) > _MOST_FOUNDATIONS:
        return [_SPLIT_CARD.sub(r"\1\2\3\4 ", line) for line in lines]
    return lines


def _with_spaces_for_tabs(lines: list[str]) -> list[str]:
    """If an editor has put a tab wherever one fits, some cards are still parted by spaces."""
    mixed = any("\t" in line and ":" not in line and re.search(r"\w +\w", line) for line in lines)
    if mixed or sum(bool(_SPACED_ROW.fullmatch(line)) for line in lines) > 2:
        return [line.expandtabs() if mixed or line.startswith("\t") else line for line in lines]
    return lines


def _without_counts(lines: list[str]) -> list[str]:
    """As in "Column 1 (8 cards):" and "Cells (3/4):"."""
    return [re.sub(r"(?<=\w) ?\(\d[^()]{0,12}\)(?= ?:)", "", line) for line in lines]


def _unwrapped(lines: list[str]) -> list[str]:
    """Among labelled columns, a line of cards with no label is the rest of the one above."""
    labelled = [at for at, line in enumerate(lines) if _COLUMN_START.match(line)]
    lines = lines.copy()
    for at, following in pairwise(labelled if len(labelled) == len(COLUMNS) else []):
        if following == at + 2 and _ONLY_CARDS.fullmatch(lines[at + 1]):
            lines[at], lines[at + 1] = f"{lines[at]} {lines[at + 1]}", _SKIPPED
    return lines


_STEPS = [
    _without_our_verdicts,
    _with_spaces_for_tabs,
    _without_counts,
    _unwrapped,
    _single_spaced,
    _with_a_bar_for_a_slash,
    _with_a_left_border,
    _with_cards_in_one_piece,
]
