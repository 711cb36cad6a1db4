"""Which of tsc's complaints fail the check of the browser's scripts."""

from subprocess import CompletedProcess

import pytest

from scripts.check_js import exempt_files, type_faults
from tests.servers import ROOT

OLD = "old.js(1,2): error TS2322: Type 'null' is not assignable.\n  And here is why.\n"
NEW = "new.js(3,4): error TS7006: Parameter 'card' has no type.\n  And here is why.\n"


def faults(status, stdout="", stderr=""):
    return type_faults(CompletedProcess([], status, stdout, stderr), {"old.js"})


def test_only_type_errors_in_exempt_files_are_left_out():
    assert faults(0) == faults(2, OLD) == []
    assert faults(2, OLD + NEW + OLD) == [NEW.strip()]


@pytest.mark.parametrize(
    ("status", "stdout", "stderr"),
    [
        (1, "error TS18003: No inputs were found in config file.\n", ""),
        (2, "tsconfig.json(3,5): error TS5023: Unknown compiler option.\n" + OLD, ""),
        (2, "old.js(1,2): error TS1109: Expression expected.\n", ""),
        (2, "old.js(1,2): error TS2307: Cannot find module './moved.js'.\n", ""),
        (2, OLD, "panic: out of memory\n"),
        (-9, OLD, ""),
        (1, "", ""),
    ],
)
def test_a_run_that_may_have_checked_nothing_fails(status, stdout, stderr):
    assert len(faults(status, stdout, stderr)) == 1


def test_no_exemption_outlives_its_file():
    assert [name for name in exempt_files() if not (ROOT / name).exists()] == ["**/vendor"]
