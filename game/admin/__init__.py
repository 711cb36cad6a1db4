"""The admin site, where the daily deals are curated."""

from . import days, groups, seasons  # noqa: F401 (they register themselves)
