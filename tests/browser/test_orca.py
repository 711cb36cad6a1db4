"""What a real screen reader says. See orca.py."""

import pytest

from . import orca

pytestmark = pytest.mark.slow


@pytest.fixture
def reader(playwright, server):
    with orca.launch(playwright, server.url) as reader:
        yield reader


def test_the_table_is_read_out_and_tab_names_a_button(reader):
    assert "Deal 1" in reader.open("/deal/1/", until="Deal 1")
    assert not reader.in_focus_mode

    heard = reader.press("Tab", "Tab")
    assert heard.echo == ["tab", "tab"]
    assert heard[-1] == "Free cell A: empty push button."
    assert reader.press("Return") == ["There is no card there."]
