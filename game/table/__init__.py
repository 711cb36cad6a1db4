"""What a player sees of a game: the cards, the box that ends it, and the solver's answers."""
