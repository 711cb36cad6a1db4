"""What the server reads from the browser's scripts, and what it makes of them."""

from freecell.server import scripts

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
