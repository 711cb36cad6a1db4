"""Players' games and all that follows from them."""
