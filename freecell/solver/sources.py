"""The core's C sources. setup.py runs this file too, so it imports nothing of the project."""

import zlib
from pathlib import Path

CORE = Path(__file__).with_name("core")


def checksum() -> int:
    """A number that changes with the sources, and fits a C long on any machine."""
    paths = sorted([*CORE.glob("[a-z]*.[ch]"), CORE / "weights.def"])
    return zlib.crc32(b"".join(path.read_bytes() for path in paths)) >> 1
