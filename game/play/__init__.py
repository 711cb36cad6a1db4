"""Playing a game: refereeing its events, saving it, and the solver's help.

Begin with `recording`, which takes a batch of events from the read to the write.
"""
