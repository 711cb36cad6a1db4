import shutil

import pytest
from django.utils.translation import to_locale

from tests.conftest import require

from . import catalogues, faults

ACTIONS = (
    *("Play", "Continue", "Next: deal %(number)s", "New deal", "Choose a deal", "Restart"),
    *("Give up", "Undo", "Redo", "Cancel", "Back to the game", "Back to the start", "Share"),
)
MOVES = ("Go back %(steps)s move", "Go back %(steps)s moves")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    require(shutil.which("xgettext"), "gettext")
    return catalogues.messages(tmp_path_factory.mktemp("source"))


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_a_catalogue_is_whole_and_current(language, source):
    catalogue = catalogues.read(language)
    assert faults.find(catalogue, source) == []
    assert str(catalogue.locale) == to_locale(language)  # the plural count is checked by it
    assert "Glossary" in catalogue.header_comment


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_no_two_actions_have_one_name(language):
    catalogue = catalogues.read(language)
    names = [catalogue[action].string.partition(":")[0].strip().casefold() for action in ACTIONS]
    assert sorted(names) == sorted(set(names))


def test_there_is_a_catalogue_for_each_language_and_no_other():
    paths = set(catalogues.ROOT.glob("locale/*/LC_MESSAGES/*.po"))
    assert paths == {catalogues.path_of(language) for language in catalogues.LANGUAGES}
    assert len(paths) == 40


def repeat_the_english(catalogue):
    for message in list(catalogue)[1:]:
        message.string = message.id


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        ("missing", lambda c: c.delete("Undo")),
        ("missing", lambda c: setattr(c["Undo"], "string", "")),
        ("fuzzy", lambda c: c["Undo"].flags.add("fuzzy")),
        ("outdated", lambda c: c.add("No longer said", "Nicht mehr")),
        ("placeholder", lambda c: setattr(c["Deal %(number)s"], "string", "Spiel %(nummer)s")),
        ("placeholder", lambda c: setattr(c["Deal %(number)s"], "string", "Spiel")),
        ("plural count", lambda c: setattr(c[MOVES], "string", ("%(steps)s zurück",))),
        ("markup", lambda c: setattr(c["Undo"], "string", '"Zurück"')),
        ("English", repeat_the_english),
    ],
)
def test_each_fault_is_found(source, fault, damage):
    catalogue = catalogues.read("de")
    damage(catalogue)
    assert [found.split(":")[0] for found in faults.find(catalogue, source)] == [fault]
