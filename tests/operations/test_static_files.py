"""What the server reads from the browser's scripts, and what it makes of them."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from freecell.server import assets, scripts
from tests.conftest import require

needs_minifier = pytest.mark.skipif(not find_spec("minify"), reason="no minifier for this machine")

MODULE = """\
/** @import { Game } from "./types.js" */
/*
import "./commented-out.js";
*/
import {
  one, // the first; or so
  two,
} from "../sync/spread.js";
import './bare.js'
export * from "./passed-on.js";

/** @type {import("./types.js").Game} */
export const text = `
import "./quoted.js";
`;
import("./lazy.js");
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def test_a_modules_imports_are_those_that_a_browser_loads_with_it(tmp_path, monkeypatch):
    files = {
        "table/start.js": MODULE,
        "sync/spread.js": 'import "./deeper.js"; import "../table/start.js";',
        **dict.fromkeys(["table/bare.js", "table/passed-on.js", "sync/deeper.js"], ""),
    }
    write(tmp_path / "static", files)
    monkeypatch.setattr(scripts, "ASSETS", tmp_path)
    assert scripts.imports_of("table/start.js") == list(files)[1:]


@pytest.fixture
def prepared(tmp_path, settings):
    """Turns a script into what browsers are sent."""
    settings.DATA_DIR, settings.COLLECTED_STATIC = tmp_path, tmp_path / "static/release"
    settings.STATICFILES_DIRS = [tmp_path / "source"]

    def prepare(script):
        write(tmp_path / "source", {"js/deep/script.js": script, "js/empty.js": ""})
        assets.collect()
        return (settings.COLLECTED_STATIC / "js/deep/script.js").read_text("utf-8")

    return prepare


@needs_minifier
def test_text_in_a_nested_template_literal_is_kept(prepared):
    sent = prepared("// Note\nexport const say = (n) => `a ${n ? `two words, here ♠` : n}  b`;\n")
    assert "`two words, here ♠`" in sent
    assert "}  b`" in sent
    assert "Note" not in sent


@needs_minifier
def test_a_classic_script_keeps_the_names_that_others_use(prepared):
    sent = prepared("const SHARED = 1;\nfunction unusedHere(local) {\n  return local;\n}\n")
    assert "SHARED=1" in sent
    assert "function unusedHere(" in sent
    assert "local" not in sent


def test_every_script_still_parses_as_it_is_served(tmp_path, settings):
    """The minifier turns `export {}` into a syntax error, and may have other faults."""
    settings.DATA_DIR, settings.COLLECTED_STATIC = tmp_path, tmp_path / "static/release"
    assets.collect()
    paths = list(settings.COLLECTED_STATIC.glob("js/**/*.js"))
    parse = """for (const path of process.argv.slice(1))
      new vm.SourceTextModule(fs.readFileSync(path, "utf8"), { identifier: path })"""
    node = require(shutil.which("node"), "Node")
    subprocess.run([node, "--experimental-vm-modules", "-e", parse, *paths], check=True)
    assert paths


@needs_minifier
def test_the_minifier_is_never_loaded_into_the_server(prepared):
    assert prepared("run( 1 );") == "run(1)"
    assert "minify" not in sys.modules


def test_where_the_minifier_does_not_load_scripts_are_sent_as_written(
    prepared, tmp_path, monkeypatch, caplog
):
    write(tmp_path, {"broken/minify.py": "raise OSError('wrong kind of machine')"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "broken"))
    assert prepared("run( 1 );") == "run( 1 );"
    assert "without minifying: wrong kind of machine" in caplog.text
