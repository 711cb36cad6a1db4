"""No mark keeps a test out of CI."""

import pytest

from tests.servers import ROOT

pytest_plugins = ["pytester"]
HIDDEN = "pytest.param('de', marks=pytest.mark.matrix)"


@pytest.mark.parametrize(
    ("name", "cases", "complaint"),
    [
        ("language", HIDDEN, "none would run"),
        ("fault", f"'ta', {HIDDEN}", "only for a `language` or a `theme`"),
    ],
)
def test_a_matrix_mark_that_hides_too_much_is_refused(pytester, name, cases, complaint):
    pytester.makeconftest((ROOT / "tests/conftest.py").read_text())
    pytester.makepyfile(
        f"import pytest\n@pytest.mark.parametrize('{name}', [{cases}])\ndef test_it({name}): pass"
    )
    result = pytester.runpytest_inprocess("-p", "no:django", "-p", "no:randomly")
    result.assert_outcomes(errors=1)
    assert complaint in result.stdout.str()
