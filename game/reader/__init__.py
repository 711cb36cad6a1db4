"""The screen reader mode: typed commands, and the position in words."""
