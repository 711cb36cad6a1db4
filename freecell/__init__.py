"""The game of FreeCell, its solver, and the wiring of the site."""
