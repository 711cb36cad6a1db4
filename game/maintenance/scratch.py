"""Hidden folders for unfinished files, so that a finished one appears whole or not at all."""

import fcntl
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from freecell.config import folders

_PREFIX = ".unfinished-"
_PREFIXES = (_PREFIX, ".backup-", ".restore-")  # earlier releases used all three
_OUR_FILES = re.compile(r"(draft|plain|packed)(-\w+)?")


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """It is locked while in use, which tells it from one whose process was killed."""
    clear(parent)
    with ExitStack() as stack:
        with _locked(parent):  # or `clear` could find it before it is locked
            path = Path(stack.enter_context(tempfile.TemporaryDirectory("", _PREFIX, parent)))
            stack.enter_context(_locked(path))
        yield path


def clear(parent: Path) -> None:
    """Delete what killed processes left. The parent may be anyone's, so look inside first."""
    with _locked(parent):
        for path in (path for prefix in _PREFIXES for path in parent.glob(f"{prefix}*")):
            with _locked(path, fcntl.LOCK_NB) as is_abandoned:
                files = (name for _, _, names in os.walk(path) for name in names)
                if is_abandoned and all(map(_OUR_FILES.fullmatch, files)):
                    shutil.rmtree(path, ignore_errors=True)


def publish(finished: Path, path: Path) -> None:
    """Give a file its name, in a way that survives a power cut."""
    folders.sync(finished)
    finished.replace(path)
    folders.sync_folders([path.parent])


@contextmanager
def _locked(path: Path, flags: int = 0) -> Iterator[bool]:
    """Gives whether it got the lock. A disk without locks can still take a backup."""
    with ExitStack() as stack:
        try:
            file = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, file)
            fcntl.flock(file, fcntl.LOCK_EX | flags)
            is_held = True
        except OSError:
            is_held = False
        yield is_held
