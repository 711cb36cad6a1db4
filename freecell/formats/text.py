"""Text as editors, shells and clipboards hand it over."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import IO

from freecell.engine.errors import Unreadable

# A second conversion to Windows line ends doubles the carriage return.
_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # as a terminal is told it
_BLOCK = 65_536  # bytes


class NotText(Unreadable):
    def __init__(self) -> None:
        super().__init__("this is not UTF-8, UTF-16 or UTF-32 text; save it as UTF-8")


class TooLong(Unreadable):
    def __init__(self, limit: int) -> None:
        self.limit = limit
        super().__init__(f"the text is longer than the limit of {limit:,} characters")


def read(file: IO[bytes], limit: int) -> str:
    """The text of a file that has at most `limit` characters. Little more than that is read."""
    return "".join(read_parts(file, limit))


def read_parts(file: IO[bytes], limit: int) -> list[str]:
    """The same in short parts, for a text too long to copy. It has no byte order marks, and `\\n`
    for every kind of line end."""
    parts, length, held = list[str](), 0, ""
    for block in _decoded(file, limit):
        text = held + block.replace("\ufeff", "")
        held = "\r" * (len(text[-2:]) - len(text[-2:].rstrip("\r")))  # a `\n` may follow
        parts.append(_LINE_END.sub("\n", text.removesuffix(held)))
        length += len(parts[-1])
        if length > limit:
            raise TooLong(limit)
    if length + len(held) > limit:
        raise TooLong(limit)
    return [*parts, "\n" * len(held)]


def plain(text: str) -> str:
    """Pasted text, without invisible characters, wide forms or typeset dashes."""
    text = _LINE_END.sub("\n", _COLOUR.sub("", text))
    return text.translate({ord(char): _plain(char) for char in set(text)})


def plain_lines(text: str, limit: int) -> list[str]:
    if len(text) > limit:
        raise TooLong(limit)
    return plain(text).split("\n")


def visible(text: str) -> str:
    """With wide forms made plain, and without the marks that come with right-to-left text."""
    usual = unicodedata.normalize("NFKC", text)
    return "".join(char for char in usual if unicodedata.category(char) != "Cf")


def _decoded(file: IO[bytes], limit: int) -> Iterator[str]:
    left = 4 * (limit + 1)  # bytes of UTF-32, with its byte order mark
    data = file.read(min(_BLOCK, left + 1))
    encoding = json.detect_encoding(data)  # it knows UTF-8, 16 and 32, marked or not
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while data:
            if (left := left - len(data)) < 0:
                raise TooLong(limit)
            if "\0" in (text := decoder.decode(data)):
                raise NotText
            yield text
            # A terminal that has said "no more" would wait again if it were asked again.
            data = file.read(_BLOCK) if len(data) == _BLOCK else b""
        decoder.decode(b"", final=True)
    except UnicodeError:
        raise NotText from None


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or char in "\ufe0e\ufe0f\x1a":  # emoji selectors, and DOS's end of file
        return ""
    if category == "Pd" or char == "\u2212":
        return "-"
    # One character for one, so that cards stay under each other and the text cannot swell.
    return usual if len(usual := unicodedata.normalize("NFKC", char)) == 1 else char
