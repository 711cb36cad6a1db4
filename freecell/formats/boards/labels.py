"""What each line of a written board is: foundations, cells, cards in play, or only words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from freecell.engine.cards import SUITS
from freecell.engine.position import CELLS, COLUMNS, MAX_CELLS
from freecell.formats.markup import RANK_NAMES, SUIT_NAME

from .lines import Line, Role
from .words import DELIMITERS, Spelling, Word, split

HOME_LABEL = r"foundation(?:[ _-]?pile)?s?|founds?|home(?:[ _-]?(?:cell|pile))?s?|goals?"
CELLS_LABEL = r"(?:free|open)[ _-]?cells?|cells?|fc|free|reserves?|temps?"
COLUMN_LABEL = r"col(?:umn)?|cascade|stack|pile|tableau"

_CELLS_WIDTH = 3 * MAX_CELLS  # at their narrowest
_FC_SOLVE_PITCH = 4  # the width of a cell, empty or not
_LETTER = r"(?P<letter>[A-Ha-h])[.)](?=[ ]|$)"  # of a column
_KNOWN = re.compile(
    rf"""(?:\s*+[-*•][ ])?[\s{DELIMITERS}"]*+
    (?:(?P<home>{HOME_LABEL})|(?P<cells>{CELLS_LABEL})|(?P<row>row)|(?P<column>{COLUMN_LABEL}))
    (?:[ _]?(?P<index>\d{{1,2}})(?![\w♠-♧-])|[ ][a-h](?=[ ]?:))?
    (?![\w-])"?(?P<colon>[ ]*[:=]|[.)])?(?:[ ]*\||[{DELIMITERS}])?""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER = re.compile(
    rf"""[\s{DELIMITERS}"]*+
    (?:(?P<name>[^\W\d]+(?:[ ][^\W\d]+)?)?[ ]?(?P<index>\d{{1,9}})?"?[ ]?:
      |{_LETTER}
      |(?P<bare>\d{{1,2}})(?:[.)]|(?=[\s{DELIMITERS}]+\S)))
    (?:[ ]*\||[{DELIMITERS}])?""",
    re.VERBOSE,
)
_TABLE = rf"tableaux?(?:[ _](?:{COLUMN_LABEL})s)?|(?:{COLUMN_LABEL}|row)s|board|table|layout"
_HEADING_BESIDE = re.compile(rf" *+(?:{_TABLE}) ?[:=] ?(?=.*\w)", re.IGNORECASE)
_HEADING = re.compile(
    rf"""\W*+(?:the[ ])?(?:(?P<home>{HOME_LABEL})|(?P<cells>{CELLS_LABEL})|{_TABLE})
    (?:[ ]\([^()]*[a-z]{{3}}[^()]*\)|[ ]\(\d\))?[^\w♠-♧🂡-🃞]*+""",
    re.IGNORECASE | re.VERBOSE,
)
# A comment, or a label with marks for empty places beside it.
_NO_HEADING = re.compile(r"^\s*//|\w\W?:[ *]*+[^ *\]]|\w +\W{1,2}(?: +\W{1,2}){3}")
_CAPTION = re.compile(
    rf"\b(?:{HOME_LABEL}|{CELLS_LABEL}|{COLUMN_LABEL})(?: ?[1-8a-d](?!:))?\b", re.IGNORECASE
)
_ANY_LABEL = re.compile(
    rf"\b(?:{HOME_LABEL}|{CELLS_LABEL}|(?:{COLUMN_LABEL}) ?\d) ?:", re.IGNORECASE
)
_COMMENT = re.compile(r"(?<!#)#(?!\d:|#(?: |$))|//|^ *(?:%|; [^\W\d]{3})")
_TABLE_RULE = re.compile(r" *+\|?(?: *+:?-++:? *+[|+])++(?: *+:?-++:?)? *+")
# The words for a foundation, and what they are shortened to: "Hearts: five" becomes "H:5".
_HOME_REWRITES = [
    (rf"\b(?={SUIT_NAME}\b)(\w)\w+(?: *[-|] *| +(?=\w+\b(?![:=])))", r"\1:"),
    (rf"\b(?={SUIT_NAME}\b)(\w)\w+", r"\1"),
    (r"(?<=\S) ?([:=]) *(?=[\w-])", r"\1"),
    (r"(?<=[:=])(?:-+|empty|none|null|$)(?!\w)", "0"),
    (r"\b[CDHS]:(?=(?:\w\w?[CDHS♠-♧]|[CDHS♠-♧]\w\w?)(?!\w))", ""),
    *((rf"(?<=[:=]){name}\b", sign) for name, sign in RANK_NAMES.items()),
]


def classify(lines: list[str], spelling: Spelling) -> Iterator[Line]:
    headed, lines = _without_heading_beside(lines)
    for number, (before, whole) in enumerate(pairwise(["", *lines]), 1):
        if number == headed:
            yield Line(number, Role.HEADING, [])
        text, *comment = _COMMENT.split(whole, maxsplit=1)
        if (heading := _heading(number, whole)) and not any(w.card for w in split(text, spelling)):
            yield heading
        elif "|" in before and _is_table_rule(whole, lines[: number - 2]):
            words = split(whole)
            role = Role.RULER if _is_ruler(words) else Role.PROSE
            yield Line(number, role, words[:8], text=whole)
        elif split(text) or not comment:
            for part in _parts(re.sub("(?<!#)#(?!#)", " ", text)):
                found = _top_row(number, part, spelling) or [_line(number, part, spelling)]
                yield from (line._replace(text=part) for line in found)


def foundation_words(text: str, spelling: Spelling) -> list[Word]:
    for pattern, replacement in _HOME_REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return split(text, spelling)


def _heading(number: int, text: str) -> Line | None:
    """A label that has its line to itself, or shares it with other labels alone."""
    labels = _CAPTION.findall(text)
    has_only_labels = len(labels) > 1 and not re.search(r"[\w♠-♧🂡-🃞]", _CAPTION.sub("", text))
    if has_only_labels and not _HEADING.fullmatch(text):
        return Line(number, Role.HEADING, [], text=text)
    if not (match := _HEADING.fullmatch(text)) or _NO_HEADING.search(text):
        return None
    role = Role.FOUNDATIONS if match["home"] else Role.CELLS if match["cells"] else Role.HEADING
    if role is Role.CELLS and match["cells"].lower() == "freecell" and ":" not in text:
        role = Role.HEADING  # the name of the game
    return Line(number, role, [], match["home"] or match["cells"], text=text)


def _without_heading_beside(lines: list[str]) -> tuple[int | None, list[str]]:
    """A lone "Tableau:" is no label of its line alone. Gives its number, and the lines without it.

    Lines below that are indented to match move to the left with it.
    """
    found = {at: match for at, line in enumerate(lines) if (match := _HEADING_BESIDE.match(line))}
    if len(found) != 1:
        return None, lines
    [(at, heading)] = found.items()
    indent = " " * heading.end()
    first, *below = (indent + lines[at][heading.end() :], *lines[at + 1 :])
    if not "".join(below[:1]).startswith(indent):
        return at + 1, [*lines[:at], first.removeprefix(indent), *below]
    return at + 1, [*lines[:at], *(line.removeprefix(indent) for line in (first, *below))]


def _is_table_rule(text: str, above_header: list[str]) -> bool:
    """Whether this is the line that Markdown has under a table's header."""
    return bool(_TABLE_RULE.fullmatch(text)) and "|" not in "".join(above_header[-1:])


def _parts(text: str) -> list[str]:
    """A line, cut before each of its labels but the first."""
    cuts = [label.start() for label in _ANY_LABEL.finditer(text)][1:]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _top_row(number: int, text: str, spelling: Spelling) -> list[Line] | None:
    """Unlabelled foundations that can't be cards in play, as H-0 can't, and any cells beside."""
    words = split(text, spelling)
    if all(word.card or word.is_gap for word in words) or re.match(rf"\s*{_LETTER}", text):
        return None
    if all(len(word.text) == 1 for word in words):
        return None  # "a b c d ♣ ♦ ♥ ♠" only names the places
    for cells, homes in ((words[:-4], words[-4:]), (words[4:], words[:4])):
        if _are_foundations(homes, alone=not cells) and len(cells) <= MAX_CELLS:
            cells = [
                word._replace(text="-") if word.text.lower() == name else word
                for word, name in zip(cells, CELLS, strict=False)
            ]
            if not cells and homes[0].start >= _CELLS_WIDTH:  # room is left for them
                cells = [Word("", 0)]
            elif cells and cells[0].start < homes[0].start:
                pitch = _FC_SOLVE_PITCH if "-" in homes[0].text else homes[1].start - homes[0].start
                cells = _with_empty_places(cells, max(pitch, 3))
            row = [Line(number, Role.CELLS, cells), Line(number, Role.FOUNDATIONS, homes)]
            if not any(word.is_stray for word in cells):
                return [line for line in row if line.words]
    return None


def _with_empty_places(cells: list[Word], pitch: int) -> list[Word]:
    """Where only spaces stand for the empty cells, each gets an empty word."""
    placed = {word.start // pitch: word for word in cells if word.card}
    if len(placed) < len(cells):
        return cells
    return [placed.get(at, Word("", 0)) for at in range(max(placed, default=-1) + 1)]


def _are_foundations(words: list[Word], *, alone: bool) -> bool:
    suits = {home[0] for word in words if (home := word.foundation)}
    cards = sum(bool(word.card) for word in words)
    if len(suits) < len(SUITS):
        return alone and not cards and len(suits) == len(words) and all(w.text[2:] for w in words)
    return not (alone and cards == len(SUITS) - 1)  # that is a column with one bad card


def _line(number: int, text: str, spelling: Spelling) -> Line:
    words = split(text, spelling)
    if not words:
        return Line(number, Role.BLANK, words)
    if _is_ruler(words):
        return Line(number, Role.RULER, words)
    if line := _known_label(number, text, spelling) or _other_label(number, text, spelling):
        return line
    marks_empty_column = len(words) == 1 and words[0].is_gap and not _is_rule(words[0])
    role = Role.CARDS if marks_empty_column or _mostly_cards(words) else Role.PROSE
    padded = text.rstrip(" ").endswith((",", ";", "\t"))
    return Line(number, role, words, delimited=_is_delimited(text), padded=padded)


def _known_label(number: int, text: str, spelling: Spelling) -> Line | None:
    match = _KNOWN.match(text)
    if not match or (not match["colon"] and (match["cells"] or "").upper() in spelling.cards):
        return None  # FC is also the Italian jack of clubs
    rest = _after(match)
    if match["home"]:
        words = foundation_words(rest, spelling)
        sound = all(word.foundation or word.is_gap for word in words)
        line = Line(number, Role.FOUNDATIONS, words, match["home"])
        return line if sound or match["colon"] else None
    words = split(rest, spelling)
    # "FreeCell: deal 1" is a title, although it starts like the cells.
    sure = match["colon"] and (match["cells"] or "").lower() != "freecell"
    if any(word.is_stray for word in words) and not (sure or _mostly_cards(words)):
        return None
    index = int(match["index"]) if match["index"] else None
    if match["cells"]:
        if all(word.end % _FC_SOLVE_PITCH == 0 for word in words):
            words = _with_empty_places(words, _FC_SOLVE_PITCH)
        return Line(number, Role.CELLS, words, match["cells"], index)
    label = "row" if match["row"] else "column"
    return Line(number, Role.CARDS, words, label, index, _is_delimited(rest))


def _other_label(number: int, text: str, spelling: Spelling) -> Line | None:
    if not (match := _OTHER.match(text)):
        return None
    rest, digits = _after(match), match["index"] or match["bare"]
    name = match["name"] or match["letter"] or ""
    words, index = split(rest, spelling), int(digits) if digits else None
    if match["bare"] and not index and any(word.is_gap for word in words):
        return None  # a zero for each empty place
    if name and len(words) > 1 and _are_foundations(words, alone=True) and not _mostly_cards(words):
        return Line(number, Role.FOUNDATIONS, words, name)
    could_be_empty = len(name) <= 1 and (index or 0) <= len(COLUMNS)
    is_empty = could_be_empty and all(word.is_gap for word in words)
    if is_empty or _mostly_cards(words) or not (name or digits):
        return Line(number, Role.CARDS, words, name, index, _is_delimited(rest))
    return None


def _after(label: re.Match[str]) -> str:
    """The rest of the line, with the bar before it, so that an empty first field is seen."""
    rest = label.string[label.end() :]
    return f"|{rest}" if label[0].endswith("|") else rest


def _is_ruler(words: list[Word]) -> bool:
    if len(words) != len(COLUMNS):
        return False
    last = "".join(word.text[-1:] for word in words)
    alike = len({word.text[:-1] for word in words}) == 1
    return (alike and last in ("12345678", "01234567")) or all(word.is_gap for word in words)


def _is_rule(word: Word) -> bool:
    return len(word.text) > 2 and len(set(word.text)) <= 3 and word.text[0] in "-_.*=+~:#─━═"


def _mostly_cards(words: list[Word]) -> bool:
    """Whether this is a line of cards, perhaps with slips, and not a title such as "as dealt"."""
    cards = sum(bool(word.card) for word in words)
    strays = [word for word in words if word.is_stray]
    is_sentence = len(strays) > cards and all(word.text.strip(".!?").isalpha() for word in strays)
    short = all(len(word.text) <= 3 for word in strays)
    return cards > len(strays) or (cards > 0 and short and not is_sentence)


def _is_delimited(text: str) -> bool:
    return any(mark in text.strip() for mark in DELIMITERS) or text[:1] in set(DELIMITERS)
