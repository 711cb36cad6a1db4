"""The game of FreeCell, its solver, and the wiring of the site."""

import sys

from . import released

sys.meta_path.insert(0, released.Finder())
