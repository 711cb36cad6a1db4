"""What a player can set."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Preferences(NamedTuple):
    """Each is a word, which pages also carry as a `data-` attribute for styles and scripts."""

    home: Literal["auto", "hand"] = "auto"
    tap: Literal["move", "pick"] = "move"
    help: Literal["all", "hints", "none"] = "all"
    felix: Literal["on", "off"] = "on"
    theme: str = "classic"
    suits: Literal["two", "four"] = "two"
    speed: Literal["slow", "normal", "fast", "off"] = "normal"
    clock: Literal["shown", "hidden"] = "shown"
    sound: Literal["off", "on"] = "off"
    shortcuts: Literal["on", "off"] = "on"
    deck: Literal["standard", "large"] = "standard"
    marks: Literal["off", "on"] = "off"
    unsteady: Literal["off", "on"] = "off"
    hand: Literal["right", "left"] = "right"
    reader: Literal["off", "on"] = "off"
    midnight: Literal["utc", "own"] = "utc"

    @classmethod
    def from_stored(cls, stored: Mapping[str, str]) -> "Preferences":
        return cls._make(stored.get(name, cls._field_defaults[name]) for name in cls._fields)
