from io import BytesIO

import pytest

from freecell.formats import text
from freecell.formats.text import NotText, TooLong


def decode(data, limit=100):
    return text.read(BytesIO(data), limit)


@pytest.fixture(autouse=True, params=[4, 5, 6, 7, 1000])
def _blocks_that_end_anywhere(request, monkeypatch):
    monkeypatch.setattr(text, "_BLOCK", request.param)


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [(name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
    + [(name, "") for name in ("utf-8", "utf-16-le", "utf-16-be")],
)
def test_every_encoding_gives_the_same_text(encoding, mark):
    assert decode(f"{mark}5♥ K♠\n3a".encode(encoding)) == "5♥ K♠\n3a"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\x85", "\u2028"])
def test_every_line_end_gives_the_same_text(end):
    assert decode(f"a{end}{end}b{end}".encode()) == "a\n\nb\n"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n", b"\xff\xfea", b"\0\0\0\0", b"caf\xe9", b"5H KC\x00 3D "]
)
def test_other_bytes_are_refused(data):
    with pytest.raises(NotText):
        decode(data)


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_the_limit_counts_a_line_end_once(end):
    assert decode(f"abc{end}de{end}".encode(), 7) == "abc\nde\n"
    with pytest.raises(TooLong):
        decode(f"abc{end}de{end}".encode(), 6)


@pytest.mark.parametrize("filler", ["a", "\ufeff"])
def test_little_is_read_past_the_limit(filler):
    file = BytesIO(filler.encode() * 100_000)
    with pytest.raises(TooLong):
        text.read(file, 100)
    assert file.tell() < 2000
