"""The scripts and styles as browsers are sent them."""

import re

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


def test_styles_lose_only_their_comments_and_spare_spaces(tmp_path, settings):
    (tmp_path / "source/css").mkdir(parents=True)
    (tmp_path / "source/css/a.css").write_text(
        "/* Why,\n * at length. */\n@container (width > 1px) {\n"
        '  .a :is(b) { content: ", "; } /* and why */\n}\n'
    )
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.DATA_DIR, settings.COLLECTED_STATIC = tmp_path, tmp_path / "static/release"
    assets.collect()
    served = (settings.COLLECTED_STATIC / "css/a.css").read_text()
    assert served == '@container (width>1px){.a :is(b){content:", "}}'


def test_a_stylesheet_is_served_with_all_that_it_imports(tmp_path):
    assets._prepare(tmp_path)
    joined = (tmp_path / "css/table.css").read_text()
    assert "@import" not in joined
    for name in ("themes", "site", "cards"):
        assert (tmp_path / f"css/{name}.css").read_text() in joined
