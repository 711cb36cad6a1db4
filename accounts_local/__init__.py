"""The anonymous profile of a device: its cookie, its preferences, and the ways to join it."""
