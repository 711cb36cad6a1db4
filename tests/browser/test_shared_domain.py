"""Another app on the same domain sets cookies under Django's usual names."""

import pytest

from . import firefox
from .webdriver import BOARD


@pytest.mark.slow
def test_firefox_saves_moves_beside_another_apps_cookies(server, tmp_path):
    """Of two cookies with one name, a script would read the first and Django the last."""
    with firefox.launch(tmp_path, f"http://cards.club.test:{server.port}") as window:
        window.goto("/robots.txt")
        for cookie in ("csrftoken=theirs", "django_language=de"):
            window.run(f"document.cookie = '{cookie}; domain=club.test; path=/'")
        window.goto("/deal/1/")
        window.play(["1a"])
        window.wait_for(f"{BOARD}.moves === '1' && {BOARD}.pending === '0'")
        window.run("localStorage.clear()")
        window.goto("/play/")
        assert window.run(f"return [{BOARD}.moves, document.documentElement.lang]") == ["1", "en"]
