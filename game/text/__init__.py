"""Words, names, dates and numbers in the player's language."""
