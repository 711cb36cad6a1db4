"""The scripts and styles as browsers are sent them."""

import re

import rcssmin

from freecell.config.folders import ASSETS
from freecell.server import assets


def test_every_module_that_a_template_names_is_built():
    markup = "".join(path.read_text("utf-8") for path in ASSETS.glob("templates/**/*.html"))
    named = {name.replace("/", "-") for name in re.findall(r'{% module "(.+?)" %}', markup)}
    assert {"page", "table-main", "daily-suggesting"} <= named
    assert named <= {path.stem for path in (ASSETS / "static/js/built").iterdir()}


def test_scripts_are_served_as_they_were_built(tmp_path, settings):
    settings.DATA_DIR, settings.COLLECTED_STATIC = tmp_path, tmp_path / "static/release"
    assets.collect()
    built, served = (
        {path.name: path.read_bytes() for path in folder.glob("js/built/*.js")}
        for folder in (ASSETS / "static", settings.COLLECTED_STATIC)
    )
    assert built == served != {}
    assert (settings.COLLECTED_STATIC / "js/built/page.js.br").exists()


def test_minifying_keeps_the_space_before_a_pseudo_class():
    """rcssmin drops it inside `@container`, where `.a :is(b)` would become `.a:is(b)`."""
    for sheet in (ASSETS / "static/css").glob("*.css"):
        source = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.S)
        spaced = [
            len(re.findall(r"[\w)\]] :[a-z:]", text)) for text in (source, rcssmin.cssmin(source))
        ]
        assert spaced[0] == spaced[1], sheet.name
