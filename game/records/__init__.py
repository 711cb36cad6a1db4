"""A player's statistics and achievements, all of which follow from their games."""

from .totals import (
    Reset,
    count,
    credit,
    cut_off,
    inherit,
    last_reset,
    read,
    recount,
    repeat_reset,
    reset,
    set_cut_off,
)

__all__ = [
    "Reset",
    "count",
    "credit",
    "cut_off",
    "inherit",
    "last_reset",
    "read",
    "recount",
    "repeat_reset",
    "reset",
    "set_cut_off",
]
