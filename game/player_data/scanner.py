"""Reads an export file with ijson, one field or one item of a long list at a time.

`json.load` would need several times the file's size in memory, and thirty times for a file made
to hurt. ijson sets no limit on a single value, so this module does.
"""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import ijson

from .errors import BadFile, CutShort, Damaged, NotAnExport

# The longest game fits in both, however it is indented.
_MAX_BYTES = 4_000_000  # with no item ending in them
_MAX_TOKENS = 50_000  # in one field or one item
_LONG_LISTS = ("games", "puzzles", "drills")

_BLOCK = 65_536
_LINE = re.compile(rb"[^\n]+\s*|\s+")  # with the blank ones after it, which may be millions
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
Token = tuple[str, Any]  # as ijson gives them: ("start_array", None), ("number", 7)


class Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        self._line, self._bytes_since_item = 1, 0
        self._tokens = self._parse(file)

    def fields(self) -> Iterator[tuple[str, object]]:
        """The file's keys and values. A long list is given as an iterator: use it up."""
        try:
            opening, _ = next(self._tokens)
        except (BadFile, StopIteration):
            raise NotAnExport from None
        if opening != "start_map":
            raise NotAnExport
        for kind, key in self._tokens:
            if kind == "map_key":
                first = next(self._tokens)
                is_long = key in _LONG_LISTS and first[0] == "start_array"
                yield key, self._items() if is_long else self._value(first)

    def _items(self) -> Iterator[object]:
        while (first := next(self._tokens))[0] != "end_array":
            yield self._value(first)
            self._bytes_since_item = 0

    def _value(self, first: Token) -> object:
        builder, depth = ijson.ObjectBuilder(), 0
        for kind, value in chain([first], islice(self._tokens, _MAX_TOKENS)):
            builder.event(kind, value)
            depth += _DEPTH_CHANGE.get(kind, 0)
            if depth == 0:
                return builder.value
        raise Damaged(self._line)

    def _parse(self, file: IO[bytes]) -> Iterator[Token]:
        """ijson does not say where an error is, so it is fed a line at a time."""
        tokens = ijson.sendable_list()
        parser = ijson.basic_parse_coro(tokens, use_float=True)
        for line in _lines(file):
            self._bytes_since_item += len(line)
            if self._bytes_since_item > _MAX_BYTES:
                raise Damaged(self._line)
            try:
                parser.send(line)
            except (ijson.JSONError, UnicodeError):
                yield from tokens
                raise Damaged(self._line) from None
            yield from tokens
            tokens.clear()
            self._line += line.count(b"\n")
        try:
            parser.close()
        except ijson.JSONError:
            raise CutShort from None


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """The lines in UTF-8, a long one in parts, without byte order marks or DOS's end of file."""
    file.seek(0)
    reader = codecs.getreader(json.detect_encoding(file.read(4)))(file, "replace")
    file.seek(0)
    while text := reader.read(_BLOCK):
        yield from _LINE.findall(text.replace("\ufeff", "").rstrip("\x1a").encode())
