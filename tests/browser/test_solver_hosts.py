"""The solver's core in a browser's worker. The server's hosts are in tests/solver/test_hosts.py."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from freecell.engine.deals import deal
from freecell.engine.packing import pack
from freecell.solver import GLANCE, PAR, THOROUGH
from freecell.solver.search import find_short
from tests.servers import ROOT
from tests.solver.released import SAMPLE_NAMES, digest, samples

WORKER = """
import { startCore } from "FOLDER/core.js";
onmessage = async ({ data: calls }) => {
  const bytes = await (await fetch("FOLDER/core.wasm")).arrayBuffer();
  const core = startCore(await WebAssembly.compile(bytes));
  postMessage(calls.map(([name, ...values]) => {
    try {
      const result = core[name](...values);
      return name === "bytes" ? result : [result.verdict, result.line, result.states];
    } catch (error) {
      return String(error);
    }
  }));
};"""
CALL = """([source, calls]) => new Promise((resolve, reject) => {
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = ({ data }) => resolve(JSON.stringify(data));
  worker.onerror = (event) => reject(event.message);
  worker.postMessage(JSON.parse(calls));
})"""


@pytest.fixture(scope="module")
def call(browser):
    """Makes calls on a new core in a new worker, and gives each one's result or error."""
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "static/js/solver")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        folder = f"http://127.0.0.1:{server.server_port}"
        page.goto(folder)
        source = WORKER.replace("FOLDER", folder)
        yield lambda *calls: json.loads(page.evaluate(CALL, [source, json.dumps(calls)]))
        server.shutdown()


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_the_answers_are_those_of_the_release(call, name):
    positions, effort, expected = samples()[name]
    words = map(pack, positions)
    if effort is None:
        answers = call(*(["solve", word, THOROUGH] for word in words))
    else:
        answers = call(*(["solveShort", word, effort, THOROUGH] for word in words))
    assert digest(answers) == expected


def test_memory_grows_with_the_search_and_holds_the_largest_that_the_game_makes(call):
    easy, hard = deal(1), deal(9, 2)
    at_first, _, after_easy, answer, after_hard = call(
        ["bytes"],
        ["solve", pack(easy), THOROUGH],
        ["bytes"],
        ["solveShort", pack(hard), PAR, THOROUGH],
        ["bytes"],
    )
    assert at_first == after_easy == 2**20
    assert tuple(answer) == find_short(hard, PAR, THOROUGH)
    assert 40e6 < after_hard <= 64e6


def test_a_search_that_needs_more_than_64_mb_throws_and_the_next_one_works(call):
    error, size, answer = call(
        ["solve", pack(deal(9, 2)), 5_000_000], ["bytes"], ["solve", pack(deal(1)), GLANCE]
    )
    assert error == "RangeError: There is no memory for this search"
    assert size <= 64e6
    assert answer[0] == "winnable"


def test_bad_input_throws_with_its_cause(call):
    word = pack(deal(1))
    short, long, budget = call(["solve", word[:-1], 1], ["solve", word * 99, 1], ["solve", word, 0])
    assert "all 52 cards" in short
    assert "each card once" in long
    assert "a budget is 1 to" in budget
