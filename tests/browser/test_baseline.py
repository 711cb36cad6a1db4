"""The sources keep to what the oldest browsers in docs/playing.md have."""

import re

import pytest

from tests.servers import ROOT

# Each is easy to write, works in the browsers that run the tests, and has an older equivalent.
TOO_NEW = {
    "Chrome 104: use transform": ("css", r"(?<![\w-])(translate|rotate|scale):"),
    "Chrome 104: animate transform": (
        "js",
        r"\b(translate|rotate|scale): \[|style\.(translate|rotate|scale)\b",
    ),
    "Safari 16: click the form's button": ("js", r"\.requestSubmit\b"),
    "Firefox 119: use setAttribute": ("js", r"\.(aria[A-Z]\w+|role)\b"),
    "Firefox 115: copy the array": ("js", r"\.(toSorted|toReversed|toSpliced|with)\("),
}


@pytest.mark.parametrize("advice", TOO_NEW)
def test_no_source_uses_what_is_too_new(advice):
    kind, pattern = TOO_NEW[advice]
    sources = [
        path for path in ROOT.glob(f"static/{kind}/**/*.{kind}") if "built" not in path.parts
    ]
    assert sources
    assert [path.name for path in sources if re.search(pattern, path.read_text())] == []
