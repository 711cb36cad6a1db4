"""A tour of every page and box, with all that must hold on each."""

import re

import pytest
from playwright.sync_api import expect

from freecell.config.languages import NAMES
from game.preferences.themes import THEMES

from . import checks
from .pages import tour

TAMIL = "ta"  # the widest language, and one in which English words stand out
FURTHER = [
    *((language, "classic") for language in NAMES if language != TAMIL),
    *((TAMIL, theme) for theme in THEMES if theme != "classic"),
]
KEYS = r"\b(Tab|Enter|Ctrl|Backspace|Esc|Shift)\b"
NOTATION = r"\b[1-8a-d][1-8a-dh](v\w)?\b|Foundations: H-|Freecells:"
PROPER_NAMES = r"FreeCell|Windows|JavaScript|iPhone|iPad|PySol|localhost|freecell_\w+"
IOS_MENU = r"Share.*Add to Home Screen"  # quoted as an iPhone shows it
NEVER_TRANSLATED = re.compile(
    "|".join([*NAMES.values(), r"http\S+|%\(\w+\)s", KEYS, NOTATION, PROPER_NAMES, IOS_MENU])
)


def untranslated(page):
    """On a page in Tamil, English is text that nobody marked for translation."""
    english = re.compile(r"[A-Za-z][a-z]+")
    texts = checks.texts(page)
    return [text.strip() for text in texts if english.search(NEVER_TRANSLATED.sub("", text))]


def faults(page, language):
    found = checks.violations(page) + checks.faults_on_phones(page)
    return found + untranslated(page) if language == TAMIL else found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "theme"),
    [(TAMIL, "classic"), *(pytest.param(*case, marks=pytest.mark.matrix) for case in FURTHER)],
)
def test_every_page_is_accessible_fits_a_phone_and_is_translated(new_page, language, theme):
    page, found = new_page(locale=language), {}
    for stop in tour(page):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)
        found[stop] = faults(page, language)
    assert {stop: each for stop, each in found.items() if each} == {}
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.slow
def test_in_english_text_at_twice_the_size_fits_a_320_px_screen(new_page):
    page, found = new_page(viewport={"width": 320, "height": 568}), {}
    for stop in tour(page):
        page.evaluate("() => { document.documentElement.style.fontSize = '200%'; }")
        found[stop] = checks.spills(page)
    assert {stop: each for stop, each in found.items() if each} == {}


def test_the_checks_can_fail(page):
    page.goto("/")
    page.locator("nav.actions a").first.evaluate("link => { link.textContent = ''; }")
    page.locator("h1").evaluate("title => { title.style = 'white-space: nowrap; width: 9px'; }")
    assert any("link-name" in found for found in checks.violations(page))
    assert checks.spills(page) == ["FreeCell"]
    page.locator("nav.actions a").last.evaluate(
        "link => { link.style = 'flex: none; width: 40px; overflow-wrap: anywhere'; }"
    )
    page.locator("#learn").evaluate("link => { link.style = 'margin-left: -140px'; }")
    wanted = {"360: broken: Settings", "360: Learn to play"}
    assert wanted <= set(checks.faults_on_phones(page))
    assert "Settings" in untranslated(page)
