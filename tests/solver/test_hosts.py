"""The server's two hosts. The third is in tests/scripts/solver.test.js."""

import gzip
import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from freecell.engine.deals import LAST_SEED, deal
from freecell.solver import QUICK, THOROUGH, Verdict, hosts, judge, sources, way_back, weights
from freecell.solver.search import COMPLETE
from freecell.solver.searcher import Searcher, search_beam
from tests.conftest import require
from tests.servers import ROOT

from .positions import history_of
from .released import DIGESTS, SAMPLES, digest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture(scope="module", params=["native", "webassembly"])
def loaded(request):
    try:
        return request.param, getattr(hosts, request.param)()
    except hosts.Unavailable as cause:
        require(False, f"the {request.param} host ({cause})")


@pytest.fixture
def host(loaded, monkeypatch):
    monkeypatch.setattr(hosts, "current", lambda: loaded[1])
    return loaded[1]


@pytest.fixture
def program(loaded):
    """Gives the command that runs some Python in a new process, on this host."""
    start = f"""
        import os, re, resource, sys
        from freecell.engine.deals import deal
        from freecell.solver import *
        from freecell.solver import hosts
        hosts.current = lambda host=hosts.{loaded[0]}(): host
        def megabytes(name):
            return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
    """
    return lambda code: [sys.executable, "-c", textwrap.dedent(start) + textwrap.dedent(code)]


def printed(command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("name", SAMPLES)
def test_the_answers_are_those_of_the_release(host, name):
    assert digest(SAMPLES[name]()) == DIGESTS[name]


def test_deals_in_bulk_get_the_answers_that_they_get_alone(host):
    assert digest(COMPLETE.solve_deals(range(1, 2001), 4, THOROUGH)) == DIGESTS["deals"]
    alone = [COMPLETE.solve(deal(number, 2), THOROUGH) for number in range(7, 12)]
    assert COMPLETE.solve_deals(range(7, 12), 2, THOROUGH) == alone  # deal 9 ends a reply early
    assert COMPLETE.solve_deals([11, 7], 2, THOROUGH) == [alone[-1], alone[0]]


@pytest.mark.parametrize(
    ("numbers", "cells", "cause"),
    [
        ([0], 4, "a deal is a number from 1"),
        (range(LAST_SEED, LAST_SEED + 2), 4, "a deal is a number from 1"),
        ([1], 5, "0 to 4 cells"),
    ],
)
def test_a_deal_that_the_core_cannot_make_is_refused(host, numbers, cells, cause):
    with pytest.raises(ValueError, match=cause):
        COMPLETE.solve_deals(numbers, cells, THOROUGH)


def test_a_game_of_any_length_gets_its_way_back(host):
    lost = history_of({"deal": 11982, "moves": "1a" + " ab ba" * 20_000})
    assert way_back(lost) == 0


def test_the_table_that_python_reads_is_the_one_built_in(host):
    start, (first, budget) = deal(617), weights.TRIALS[0]
    assert search_beam(start, QUICK, weights.SHORT) == search_beam(start, QUICK)
    assert Searcher(first).solve(deal(1), budget) == COMPLETE.solve(deal(1), THOROUGH)
    assert Searcher(weights.LAST).solve(start, 700) == COMPLETE.solve(start, 700)  # no trial fits
    assert search_beam(start, QUICK, weights.SHORT._replace(cell=0)) != search_beam(start, QUICK)


def test_threads_get_the_answers_that_one_thread_gets(host):
    def batch(first):
        return COMPLETE.solve_deals(range(first, first + 200), 4, THOROUGH)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(batch, range(1, 17))) == list(map(batch, range(1, 17)))


def test_python_goes_on_during_a_search(host):
    """With so long an interval, this thread runs again only if the other lets go of the GIL."""
    went_on, heard = [], []

    def search_until_heard():
        searches = (judge(deal(9, 2), THOROUGH) for _ in range(100))
        heard.append(any(went_on for _ in searches))

    interval, searching = sys.getswitchinterval(), threading.Thread(target=search_until_heard)
    sys.setswitchinterval(1000)
    try:
        searching.start()
        went_on.append(True)
        searching.join()
    finally:
        sys.setswitchinterval(interval)
    assert heard == [True]


@on_linux
def test_a_large_budget_has_its_memory_and_gives_it_back(program):
    code = """
        judge(deal(1), GLANCE)
        before = megabytes("VmRSS")
        print(solve(deal(9, 2), 5_000_000).states)
        print(megabytes("VmHWM") - before, megabytes("VmRSS") - before)
    """
    states, peak, kept = map(float, printed(program(code)))
    assert states == 632_612
    assert peak > 100
    assert kept < 5


@on_linux
def test_a_search_with_no_memory_is_an_error_and_the_next_one_works(program):
    code = """
        judge(deal(1), GLANCE)
        resource.setrlimit(resource.RLIMIT_DATA, (int(megabytes("VmData") + 30) * 10**6,) * 2)
        try:
            print(judge(deal(9, 2), 5_000_000))
        except MemoryError:
            print("MemoryError", judge(deal(1), GLANCE))
    """
    assert printed(program(code)) == ["MemoryError", "winnable"]


def test_a_forked_worker_searches_as_its_parent_does(program):
    code = """
        expected = solve_short(deal(1), QUICK), par(2)
        if not os.fork():
            os._exit((solve_short(deal(1), QUICK), par(2)) != expected)
        print(os.wait()[1])
    """
    assert printed(program(code)) == ["0"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_the_command(program, jobs):
    code = f"""
        import signal
        from freecell.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        sys.argv = "freecell solve 1-1000000000 --jobs {jobs}".split()
        main()
    """
    with subprocess.Popen(program(code), cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().startswith(b"Deal 1 is winnable")
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130


@pytest.mark.parametrize("loaded", ["native"], indirect=True)
def test_a_native_build_of_other_sources_is_not_used(loaded, monkeypatch, tmp_path):
    for path in sources.CORE.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    monkeypatch.setattr(sources, "CORE", tmp_path)
    monkeypatch.setattr(hosts, "current", hosts.current.__wrapped__)
    assert hosts.current().description == "as native code"
    (tmp_path / "weights.def").write_text("// changed")
    assert hosts.current().description.startswith("as WebAssembly, since the native build is of")
    assert judge(deal(1), THOROUGH) is Verdict.WINNABLE


@pytest.mark.parametrize("loaded", ["native"], indirect=True)
def test_a_native_build_never_waits_for_wasmtime_to_load(loaded):
    code = "import sys, freecell.solver as s; print(s.par(1) > 0, 'wasmtime' in sys.modules)"
    assert printed([sys.executable, "-c", code]) == ["True", "False"]


@pytest.mark.parametrize("command", ["solve 1", "serve --bind 0"])
def test_with_neither_host_a_command_names_the_cause(command, tmp_path):
    code = f"""
        import os, sys
        from freecell.cli import main
        os.environ["FREECELL_DATA_DIR"] = {str(tmp_path)!r}
        sys.modules["freecell.solver._native"] = sys.modules["wasmtime"] = None
        sys.argv = "freecell {command}".split()
        main()
    """
    command = [sys.executable, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    (complaint,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "there is no native build, and wasmtime, which needs 64-bit" in complaint
    assert "Install a C compiler" in complaint


def test_the_module_is_small_enough_for_a_phone():
    assert len(gzip.compress((ROOT / "static/js/solver/core.wasm").read_bytes())) <= 16_500
