"""Training: puzzles, drills from a player's own mistakes, and strict play."""
