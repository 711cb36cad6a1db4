"""The table in core/weights.def, for tuning. The searches have it built in."""

import re
from collections import namedtuple

from .sources import CORE

_TEXT = (CORE / "weights.def").read_text("utf-8")
_ROWS = dict(re.findall(r"^WEIGHT\((\w+),(.*)\)$", _TEXT, re.MULTILINE))
(_BUDGETS,) = re.findall(r"^TRIALS\((.*)\)$", _TEXT, re.MULTILINE)


def _numbers(row: str) -> list[int]:
    return [int(number) for number in row.split(",")]


Weights = namedtuple("Weights", _ROWS)  # type: ignore[misc]  # a field for each row

*_SETS, LAST, SHORT = map(Weights._make, zip(*map(_numbers, _ROWS.values()), strict=True))
# Each set, with how many positions it gets before the next takes over.
TRIALS = tuple(zip(_SETS, _numbers(_BUDGETS), strict=True))
