"""Lists of deals that may be tables, with a numbering, a rating or a count beside each deal."""

import re
from itertools import pairwise, zip_longest

_MOST_COLUMNS = 5  # that are worth offering
_CELL = re.compile(r"[^\s,;|&()\[\]]+")
_BEFORE_NUMBERING = re.compile(r"(?<=\d)[ ,;]+(?=\d+[).:] *\d)")
_PAIR = re.compile(r"(\d{1,7})([-.,])(\d{1,7})")
# No plain list has brackets, bars or a numbering.
_TABULAR = re.compile(r"[|()\[\]]|\d[.:][ \t]+\d")


def columns(plain: str) -> list[str]:
    """Each column as a list of its own. There are none if the text is plainly one list."""
    if pairs := pairs_in(plain):
        return [" ".join(pair[side] for pair in pairs) for side in (1, 3)]
    lines = [line for line in _lines(plain) if line.strip()]
    has_header = len(lines) > 1 and not re.search(r"\d", lines[0])
    lines = [line for line in lines[has_header:] if _CELL.search(line)]
    body, rows = "\n".join(lines), [_CELL.findall(line) for line in lines]
    # A word may say that a game was lost, so it is for the reader to refuse.
    if re.search(r"[^\W\d_]", body) or all(len(row) < 2 for row in rows):
        return []
    if not (has_header or _TABULAR.search(body) or _is_table(body, rows)):
        return []
    cut = (_cells(line)[:_MOST_COLUMNS] for line in lines)
    return [" ".join(column) for column in zip_longest(*cut, fillvalue="")]


def _cells(line: str) -> list[str]:
    """With the empty ones, so that no number slips into the column before its own."""
    fields = re.split(r"[,;\t]", line)
    return [cell.rstrip(".:") for field in fields for cell in _CELL.findall(field) or [""]]


def pairs_in(plain: str) -> list[re.Match[str]]:
    """Items such as `1-6822` or `1.617`, if they count up from 1, or all overlap as ranges."""
    items = re.split(r"[\s;]+|, ", plain.strip())
    pairs = [pair for item in items if (pair := _PAIR.fullmatch(item))]
    if len(pairs) < max(len(items), 2):
        return []
    firsts, seconds = ([int(pair[side]) for pair in pairs] for side in (1, 3))
    overlap = all(pair[2] == "-" for pair in pairs) and max(firsts) < min(seconds)
    return pairs if overlap or firsts == list(range(1, len(pairs) + 1)) else []


def _lines(plain: str) -> list[str]:
    """A table on one line has its rows parted by a numbering, a bracket, `;` or `,`."""
    if "\n" in (text := plain.strip()):
        has_a_cell_a_line = all(len(_CELL.findall(line)) < 2 for line in text.split("\n"))
        paired = _two_by_two(text) if has_a_cell_a_line else []
        return paired if len(paired) > 2 else plain.split("\n")
    for end_of_row in (_BEFORE_NUMBERING, r"(?<=[)\]])[ ,;]*", ";", ", ", ","):
        lines = [line for line in re.split(end_of_row, text) if line]
        widths = {len(_CELL.findall(line)) for line in lines}
        if len(lines) > 1 and len(widths) == 1 and widths != {1}:
            return lines
    # Perhaps only some of the numbers have a bracket after them.
    return re.split(r"[,;]", text) if _TABULAR.search(text) else _two_by_two(text)


def _two_by_two(line: str) -> list[str]:
    """Rows with no ends, if small and large numbers take turns, as in `1 617 2 941`."""
    cells = _CELL.findall(line)
    if len(cells) < 4 or len(cells) % 2 or not all(map(str.isdecimal, cells)):
        return [line]
    ones, others = ([_by_size(cell) for cell in cells[side::2]] for side in (0, 1))
    if max(ones) < min(others) or max(others) < min(ones):
        return [" ".join(row) for row in zip(cells[::2], cells[1::2], strict=True)]
    return [line]


def _by_size(number: str) -> tuple[int, str]:
    """Sorts as `int` would, which refuses thousands of digits."""
    digits = re.sub(r"\D", "", number)
    return len(digits), digits


def _is_table(body: str, rows: list[list[str]]) -> bool:
    """A list may run over several lines too, but then it is mostly in order."""
    numbers = (_by_size(end) for row in rows for cell in row for end in cell.split("-"))
    in_order = all(one < other for one, other in pairwise(numbers))
    if len(rows) == 1:
        return "\t" in body and (len(rows[0]) == 2 or not in_order)
    if len(rows) > 2 and all(len(row) == 2 for row in rows) and not re.search(r"[-&]|,\s*\n", body):
        return True  # nobody wraps a list after every second number
    is_ragged_list = len({len(row) for row in rows}) > 1 and re.search(r",\s*\n|-", body)
    return not (in_order or is_ragged_list or "&" in body)
