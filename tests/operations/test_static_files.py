"""What the server reads from the browser's scripts, and what it makes of them."""

import re
import shutil
import subprocess

import pytest
import rcssmin
import tree_sitter_javascript
from tree_sitter import Language, Parser

from freecell.config.folders import ASSETS
from freecell.server import assets, scripts
from tests.conftest import require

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


def test_text_in_a_nested_template_literal_is_kept(prepared):
    sent = prepared("// Note\nexport const say = (n) => `a ${n ? `two words, here ♠` : n}  b`;\n")
    assert "`two words, here ♠`" in sent
    assert "}  b`" in sent
    assert "Note" not in sent


@pytest.mark.parametrize(
    ("script", "sent"),
    [
        ("const a = f();\nconst { b } = g({ x: { a } });", "const a=f();const{b}=g({x:{a}});"),
        ("a = b + +c - -d;", "a=b+ +c- -d;"),
        ("a = b / /c/ instanceof d;", "a=b / /c/ instanceof d;"),
        ("a = 1 .toFixed(/* none */);", "a=1 .toFixed();"),
        ("function f() {\n  return /*\n*/ 1;\n}", "function f(){return\n1;}"),
        ("let a = 1\nlet é = 2 // two\n++a", "let a=1\nlet é=2\n++a"),
        ("class A {\n  static #b = 1;\n}", "class A{static #b=1;}"),
        ("const broken = (;", "const broken = (;"),
    ],
)
def test_minifying_changes_no_meaning(script, sent):
    assert scripts.minify(script.encode()).decode() == sent


def test_every_script_still_parses_as_it_is_served(tmp_path, settings):
    settings.DATA_DIR, settings.COLLECTED_STATIC = tmp_path, tmp_path / "static/release"
    assets.collect()
    paths = list(settings.COLLECTED_STATIC.glob("js/**/*.js"))
    parse = """for (const path of process.argv.slice(1))
      new vm.SourceTextModule(fs.readFileSync(path, "utf8"), { identifier: path })"""
    node = require(shutil.which("node"), "Node")
    subprocess.run([node, "--experimental-vm-modules", "-e", parse, *paths], check=True)
    assert paths


def test_every_script_is_served_with_its_own_syntax_tree():
    def tree(script):
        root = Parser(Language(tree_sitter_javascript.language())).parse(script).root_node
        assert not root.has_error
        return str(root).replace(" (comment)", "")

    sources = [path.read_bytes() for path in (ASSETS / "static/js").rglob("*.js")]
    assert [tree(scripts.minify(source)) for source in sources] == [tree(s) for s in sources]
    assert sources


def test_minifying_keeps_the_space_before_a_pseudo_class():
    """rcssmin drops it inside `@container`, where `.a :is(b)` would become `.a:is(b)`."""
    for sheet in (ASSETS / "static/css").glob("*.css"):
        source = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.S)
        spaced = [
            len(re.findall(r"[\w)\]] :[a-z:]", text)) for text in (source, rcssmin.cssmin(source))
        ]
        assert spaced[0] == spaced[1], sheet.name
