"""Keeps a worker's memory from growing with each thread that has run a search."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Call it before any thread starts.

    glibc gives each thread a heap of its own, which holds on to what the thread has freed. That
    saves threads from waiting for each other, but ours take turns at Python's lock anyway. With
    one heap, a worker stays a fifth smaller.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
