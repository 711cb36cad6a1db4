import pytest

from freecell.formats.text import NotText, decode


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
