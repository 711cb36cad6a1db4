"""A player's statistics and achievements, all of which follow from their games."""
