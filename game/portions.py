from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def portions(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Like `itertools.batched`, which Python has only from 3.12."""
    rest = iter(items)
    while portion := list(islice(rest, size)):
        yield portion
