"""The core alone, under the address and undefined-behaviour sanitizers."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from freecell.engine.cards import DECK
from freecell.engine.deals import LAST_SEED, deal
from freecell.engine.history import History
from freecell.engine.packing import NotAPosition, pack, read_packed
from freecell.engine.position import Position
from freecell.solver import (
    GLANCE,
    PAR,
    QUICK,
    THOROUGH,
    advise,
    hosts,
    make_puzzle,
    sources,
    weights,
)
from freecell.solver.search import EXACT
from tests.conftest import require

from .released import PUZZLES, games

pytestmark = pytest.mark.slow
FLAGS = "-O0 -g -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"
EDGES = [
    *(Position((order, *[()] * 7), (None,) * 4) for order in (DECK, DECK[::-1])),  # one column
    Position(((),) * 8, (), (13,) * 4),  # won
]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    program, compiler = tmp_path_factory.mktemp("sanitized") / "core", shutil.which("gcc")
    source = Path(__file__).with_name("sanitized_host.c")
    flags = [*FLAGS.split(), "-fno-strict-aliasing", f"-I{sources.CORE}"]
    subprocess.run([require(compiler, "gcc"), *flags, source, "-o", program], check=True)

    def replies(requests, *most_bytes):
        text = "".join(f"{request}\n" for request in requests)
        # The core allocates nothing, and the search for leaks fails in some containers.
        options = {"capture_output": True, "text": True, "env": {"ASAN_OPTIONS": "detect_leaks=0"}}
        done = subprocess.run([program, *map(str, most_bytes)], input=text, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return replies


def unsanitized(requests):
    return [line for request in requests for line in hosts.current().ask(request).splitlines()]


def test_the_thousand_games(ask):
    words = [pack(game.position) for game in games()]
    requests = [f"solve {GLANCE} position {word}" for word in words]
    requests += [f"beam {1 + at % 20} position {word}" for at, word in enumerate(words)]
    assert ask(requests) == unsanitized(requests)


def about(game, known="-1 -1", plan=""):
    return f"position {pack(game.position)};{game.done};{known};{plan}"


def test_help_in_games(ask):
    requests = []
    for game in games()[::40]:
        found = advise(game, "way")
        known, line = " ".join(map(str, found.known)), found.plan.partition(";")[2]
        requests += [
            f"look {GLANCE} 3 {about(game)}",
            f"look 1 3 {about(game, f'-1 {game.depth}' + ' 99' * 32)}",
            f"way {GLANCE} 3 {about(game, known)}",
            f"hint {GLANCE} 3 {about(game, known, found.plan)}",
            f"reason position {found.plan}",
            f"reason position {pack(game.position)};{line}",
        ]
    assert ask(requests) == unsanitized(requests)


def test_ratings_and_short_lines(ask):
    starts = [deal(1), deal(2, 0), deal(11982), games()[0].position]
    kinds = ("estimate", f"short {QUICK} {GLANCE}", "short 1 1")
    requests = [f"{kind} position {pack(start)}" for start in starts for kind in kinds]
    requests.append(f"rate position {pack(deal(5))}")
    assert ask(requests) == unsanitized(requests)


def test_puzzles_and_the_exact_search(ask):
    requests = [f"puzzle {moves} {seed}" for moves, seed in [*PUZZLES[::10], (6, LAST_SEED)]]
    for moves, seed in PUZZLES[::25]:
        word = pack(make_puzzle(moves, seed).position)
        requests += [f"exact {most} {EXACT} position {word}" for most in (0, moves - 1, 30)]
    runs = Position((*[DECK[at::7][::-1] for at in range(7)], ()), (None,) * 4)  # many moves
    for position in (*(game.position for game in games()[::20]), deal(1, 0), runs, *EDGES):
        kinds = ("exact 30 2000", "exact 30 1", f"risk {GLANCE}", "risk 1")
        requests += [f"{kind} position {pack(position)}" for kind in kinds]
    requests += [
        "puzzle 1 1",
        "puzzle 7 1",
        "puzzle 2 -1",
        "puzzle 2",
        "puzzle 2 1 1",
        "exact 31 1",
    ]
    assert ask(requests) == unsanitized(requests)


def test_a_damaged_game_or_line_is_refused_or_answered(ask):
    chooser, requests = random.Random(1), []
    for game in games()[:30]:
        plan = advise(game, "way").plan
        hint = f"hint 1 3 {about(game, plan=plan)}"  # few, since each is given 60 MB to poison
        for whole in (hint, *(f"look 1 3 {about(game)}", f"reason position {plan}") * 15):
            at = chooser.randrange(whole.index(";"), len(whole))
            other = chooser.choice('; 1289adehvCS"é')
            requests += [whole[:at], whole[:at] + other + whole[at + chooser.randrange(2) :]]
    replies = ask(requests)
    answers = [json.loads(reply) for reply in replies if not reply.startswith("refused")]
    assert replies == unsanitized(requests)
    assert 0 < len(answers) < len(requests)


def test_searches_at_the_edges_of_their_memory(ask):
    requests = [
        f"{search} position {pack(position)}"
        for position in (deal(11982), *EDGES)
        for search in ("beam 1", f"beam {QUICK}", *(f"solve {n}" for n in (1, 2, 511, 512, 513)))
    ]
    requests += [f"solve {THOROUGH} deals 2 9 1", f"beam {PAR} deals 4 1 1"]
    requests += [f"solve {THOROUGH} deals 4 1 5000", f"judge 1 deals 0 {LAST_SEED - 9} 10"]
    for weight in ("9999 ", "-9999 ", "0 "):  # these make lines of thousands of moves
        extreme = f"weights {weight * len(weights.SHORT)}deals 4 1 3"
        requests += [f"solve 30000 {extreme}", f"beam 10 {extreme}"]
    assert ask(requests) == unsanitized(requests)


@pytest.mark.parametrize("most_bytes", [170_000, 400_000, 1_000_000])
def test_a_search_that_is_denied_memory_says_so(ask, most_bytes):
    requests = [f"solve {THOROUGH} deals 4 11982 1", f"beam {PAR} deals 4 1 1"]
    lost, easy = History(deal(11982)), History(deal(1))
    requests += [f"look {THOROUGH} 3 {about(lost)}", f"rate position {pack(easy.position)}"]
    requests += [f"short {PAR} {THOROUGH} position {pack(easy.position)}"]
    requests += [f"risk {THOROUGH} position {pack(lost.position)}"]
    assert [line.split()[0] for line in ask(requests, most_bytes)] == ["no-memory"] * 6


def test_a_damaged_position_is_refused_exactly_when_the_engine_refuses_it(ask):
    def is_position(word):
        try:
            return bool(read_packed(word))
        except NotAPosition:
            return False

    chooser, words = random.Random(1), []
    for game in games():
        word = pack(game.position)
        at, other = chooser.randrange(len(word)), chooser.choice(".-0deAz é;")
        words += [word[:at], word[:at] + other + word[at:], word[:at] + other + word[at + 1 :]]
    replies = ask(f"judge 10 position {word}" for word in words)
    assert [not reply.startswith("refused") for reply in replies] == list(map(is_position, words))


def test_a_request_that_is_cut_short_or_out_of_range_is_refused(ask):
    whole = f"solve 10 weights {'-1 ' * len(weights.SHORT)}deals 4 1 1"
    requests = [whole[:end] for end in range(len(whole))]
    requests += [f"solve {'9' * 30} deals 4 1 1", "beam 100001 deals 4 1 1", f"{whole} 1"]
    assert [reply.split()[0] for reply in ask(requests)] == ["refused"] * len(requests)
