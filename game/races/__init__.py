"""Races: friends play one deal from the same moment. Locks are taken in the order profile, race."""

MAX_RACERS = 20
KEPT_DAYS = 7  # after its last start
