"""The numbered deals as one player has them: the map, playing in order, and what New deals."""
