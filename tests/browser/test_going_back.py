"""WebKit shows a page again from memory on Back, whatever its Cache-Control says."""

import pytest

from . import webkit

THEME = "document.documentElement.dataset.theme"


@pytest.fixture
def window(server, tmp_path):
    with webkit.launch(tmp_path, server.url) as window:
        yield window


def change_the_theme_and_go_back(window, theme):
    path = window.run("return location.pathname")
    window.goto("/settings/?again")
    window.click(f'[name="theme"][value="{theme}"]')
    window.wait_for("document.getElementById('saving').innerText === 'Saved.'")
    window.run("history.back()")
    window.wait_for(f"!location.search && location.pathname === '{path}'")


@pytest.mark.slow
def test_a_page_is_brought_up_to_date(window):
    for path, theme in {"/": "dark", "/statistics/": "contrast", "/settings/": "classic"}.items():
        window.goto(path)
        change_the_theme_and_go_back(window, theme)
        window.wait_for(f"{THEME} === '{theme}' && !window.isOld")
    assert window.run("return document.forms.settings.theme.value") == "classic"


@pytest.mark.slow
def test_what_was_typed_for_the_solver_stays(window):
    window.goto("/solve/")
    window.click("#moves")
    window.type("3a")
    change_the_theme_and_go_back(window, "dark")
    window.wait_for(f"{THEME} === 'dark'")
    assert window.run("return document.getElementById('moves').value") == "3a"


def test_a_form_is_not_sent_again(page):
    """In Chromium, where a reload would send it, with the event that Back would bring."""
    page.goto("/settings/")
    page.get_by_role("button", name="Play on another device").click()
    page.wait_for_url("**/transfer/")
    with page.expect_request("**/transfer/") as sent:
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert sent.value.method == "GET"
