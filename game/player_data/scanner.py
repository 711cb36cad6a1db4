"""Reads a large JSON file a value at a time.

`json.load` would need several times the file's size in memory, and thirty times for a file made
to hurt. Here `json` still parses every value, but never sees more than a window of the text.
"""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO

from .errors import BadFile, CutShort, Damaged

_WINDOW = 4_000_000  # characters: room for the longest game, however it is indented
_BLANK = re.compile(r"[\s\ufeff\x1a]*")  # with byte order marks, and DOS's end of file
_DECODER = json.JSONDecoder()


class Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._file, self._decoder = file, codecs.getincrementaldecoder(encoding)("replace")
        self._text, self._at, self._lines_before, self._is_all_read = "", 0, 0, False

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end of the file."""
        while True:
            self._fill()
            blank = _BLANK.match(self._text, self._at)
            if not blank or blank.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._at = blank.end()

    def value(self) -> object:
        self.peek()
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            raise self._fault(error.pos) from None
        except (ValueError, RecursionError):  # a number or a nesting beyond what Python reads
            raise Damaged(self._line(self._at)) from None
        return value

    def keys(self) -> Iterator[str]:
        """The keys of an object. The caller reads each one's value before asking for the next."""
        for _ in self._members("{", "}"):
            key = self.value()
            if not isinstance(key, str):
                raise self._fault(self._at)
            self._expect(":")
            yield key

    def items(self) -> Iterator[object]:
        """The values of an array."""
        for _ in self._members("[", "]"):
            yield self.value()

    def finish(self) -> None:
        if self.peek():
            raise Damaged(self._line(self._at))

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._fault(self._at)
        self._at += 1

    def _fill(self) -> None:
        while not self._is_all_read and len(self._text) - self._at < _WINDOW:
            data = self._file.read(_WINDOW)
            self._is_all_read = not data
            self._lines_before += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + self._decoder.decode(data, not data), 0

    def _fault(self, at: int) -> BadFile:
        never_closed = self._is_all_read and "}" not in self._text[at:]
        return CutShort() if never_closed else Damaged(self._line(at))

    def _line(self, at: int) -> int:
        return self._lines_before + self._text.count("\n", 0, at) + 1
