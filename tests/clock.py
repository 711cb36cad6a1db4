"""The tests' clock. It starts at noon on a day in no season, so no run meets a midnight."""

import sys
import time
from datetime import UTC, datetime

NOON = datetime(2026, 11, 18, 12, tzinfo=UTC)
_AHEAD = NOON.timestamp() - time.time()
_FREECELL = """import sys, time
sys.modules["pytest"] = None  # or time_machine would spend a while importing it
import time_machine, freecell.cli
time_machine.travel(time.time() + {}).start()
freecell.cli.main()"""


def now():
    """In seconds, for a process whose own clock has not been moved."""
    return time.time() + _AHEAD


def command(days_later=0):
    """`freecell` on this clock. A server that is restarted finds that its time has gone on."""
    return [sys.executable, "-c", _FREECELL.format(_AHEAD + 86_400 * days_later)]
