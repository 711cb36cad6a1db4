"""A player's statistics and achievements, all of which follow from their games."""

from .totals import (
    Reset,
    Stale,
    catch_up,
    count,
    credit,
    cut_off,
    forget,
    inherit,
    last_reset,
    note_reset,
    read,
    recount,
    repeat_reset,
    reset,
    set_cut_off,
)

__all__ = [
    "Reset",
    "Stale",
    "catch_up",
    "count",
    "credit",
    "cut_off",
    "forget",
    "inherit",
    "last_reset",
    "note_reset",
    "read",
    "recount",
    "repeat_reset",
    "reset",
    "set_cut_off",
]
