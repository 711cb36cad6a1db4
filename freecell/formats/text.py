"""Text as editors, shells and clipboards hand it over."""

import json
import re
import unicodedata
from typing import IO

from freecell.engine.errors import Unreadable

# A second conversion to Windows line ends doubles the carriage return.
_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # as a terminal is told it


class NotText(Unreadable):
    def __init__(self) -> None:
        super().__init__("this is not UTF-8, UTF-16 or UTF-32 text; save it as UTF-8")


class TooLong(Unreadable):
    def __init__(self, limit: int) -> None:
        self.limit = limit
        super().__init__(f"the text is longer than the limit of {limit:,} characters")


def read(file: IO[bytes], limit: int) -> str:
    """The text of a file that has at most `limit` characters. Little more than that is read."""
    most = 4 * (limit + 1)  # bytes of UTF-32, with its byte order mark
    data = file.read(most + 1)
    if len(data) > most or len(text := decode(data)) > limit:
        raise TooLong(limit)
    return text


def decode(data: bytes) -> str:
    """The text, with no byte order marks and with `\\n` for every kind of line end."""
    try:
        text = data.decode(json.detect_encoding(data))  # it knows UTF-8, 16 and 32, marked or not
    except UnicodeDecodeError:
        raise NotText from None
    if "\0" in text:
        raise NotText
    return _LINE_END.sub("\n", text.replace("\ufeff", ""))


def plain_lines(text: str, limit: int) -> list[str]:
    """The lines of pasted text, without invisible characters, wide forms or typeset dashes."""
    if len(text) > limit:
        raise TooLong(limit)
    text = _LINE_END.sub("\n", _COLOUR.sub("", text))
    return text.translate({ord(char): _plain(char) for char in set(text)}).split("\n")


def visible(text: str) -> str:
    """With wide forms made plain, and without the marks that come with right-to-left text."""
    plain = unicodedata.normalize("NFKC", text)
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or char in "\ufe0e\ufe0f\x1a":  # emoji selectors, and DOS's end of file
        return ""
    if category == "Pd" or char == "\u2212":
        return "-"
    # One character for one, so that cards stay under each other and the text cannot swell.
    return usual if len(usual := unicodedata.normalize("NFKC", char)) == 1 else char
