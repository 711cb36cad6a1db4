"""The settings that a player chooses from, and the themes."""
