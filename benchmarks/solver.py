"""The solver's speed and line lengths, beside Debian's fc-solve (freecell-solver-bin).

    python -m benchmarks.solver [range] [impossible] [par] [look-ahead]

All times are CPU times. Commands are timed whole, start-up included, taking turns with the peer.
They run both on the native build and, as they would with no compiler, on the WebAssembly.
"""

import gc
import json
import random
import resource
import subprocess
import sys
import time
from statistics import fmean, median, quantiles

from freecell.engine.autoplay import play
from freecell.engine.deals import IMPOSSIBLE, LAST_DEAL, deal
from freecell.engine.moves import legal_moves
from freecell.engine.notation import write_board
from freecell.solver import GLANCE, PAR, QUICK, THOROUGH, Verdict, hosts, judge, solve_short

MAIN = "from freecell.cli import main; main()"
HIDE_NATIVE = "import sys; sys.modules['freecell.solver._native'] = None; "
PROGRAMS = {"native": MAIN, "no compiler": HIDE_NATIVE + MAIN}
ROUNDS = 5
PEAK_MEMORY = """
import re
from freecell.engine.deals import deal
from freecell.solver import *
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
for number in range(1, 500):
    if judge(deal(number, 2), THOROUGH) is Verdict.UNKNOWN:
        solve_short(deal(number, 2))
        print(number, (peak() - before) * 1024 / 1e6)
"""


def timed(command, text=""):
    """A command's CPU seconds and output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if not done.stdout:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def peer_range(last):
    return timed(["freecell-solver-range-parallel-solve", "1", str(last), str(last), "-l", "lg"])[0]


def peer_proofs():
    command = ["fc-solve", "-to", "01ABCDE"]
    runs = [timed(command, write_board(deal(number))) for number in IMPOSSIBLE]
    assert all("could not solve" in output for _, output in runs)
    return sum(seconds for seconds, _ in runs)


def race(title, arguments, peer):
    """Print each program's median time beside the peer's, and return their common answers."""
    theirs, ours, outputs = [], {name: [] for name in PROGRAMS}, set()
    for _ in range(ROUNDS):
        theirs.append(peer())
        for name, program in PROGRAMS.items():
            seconds, output = timed([sys.executable, "-c", program, "solve", "--json", *arguments])
            ours[name].append(seconds)
            outputs.add(output)
    print(f"{title}: fc-solve {median(theirs):.2f} s")
    for name, times in ours.items():
        seconds = median(times)
        print(f"  {name}: {seconds:.2f} s, {median(theirs) / seconds:.1f} times as fast")
    assert len(outputs) == 1, "the hosts disagree"
    return [json.loads(line) for line in outputs.pop().splitlines()]


def deal_range():
    rows = race("deals 1 to 32,000", ["1-32000"], lambda: peer_range(32_000))
    print(f"  {fmean(len(row['moves'].split()) for row in rows if row['moves']):.1f} moves a line")
    print(f"  {fmean(row['states'] for row in rows):.0f} positions a deal")
    print("  not won:", {row["deal"]: row["verdict"] for row in rows if not row["moves"]})


def impossible():
    rows = race("the impossible deals", [str(n) for n in sorted(IMPOSSIBLE)], peer_proofs)
    assert [row["verdict"] for row in rows] == ["lost"] * len(IMPOSSIBLE)
    # Starting Python and Django takes about as long as these proofs do.
    ours = median(
        sum(clocked(judge, deal(number), THOROUGH)[0] for number in IMPOSSIBLE) / 1000
        for _ in range(ROUNDS)
    )
    theirs = median(peer_proofs() for _ in range(ROUNDS))
    print(
        f"  in a running process: {ours:.2f} s, fc-solve {theirs:.2f} s, {theirs / ours:.1f} times"
    )


def clocked(function, *arguments):
    """A call's CPU milliseconds and result."""
    start = time.thread_time()
    result = function(*arguments)
    return 1000 * (time.thread_time() - start), result


def par():
    print(f"fc-solve spends {1000 * peer_range(8_000) / 20:.0f} ms on 400 deals")
    for name, effort in (("QUICK", QUICK), ("PAR", PAR)):
        times, answers = zip(
            *(clocked(solve_short, deal(n), effort) for n in range(1, 101)), strict=True
        )
        moves = fmean(len(answer.line) for answer in answers)
        print(
            f"{name}, 100 deals: {moves:.2f} moves, {fmean(times):.1f} ms (worst {max(times):.0f})"
        )


def careless_positions(count):
    """Positions from games of random moves, which favour building, until each is lost."""
    chooser, found = random.Random(1), []
    while len(found) < count:
        position = deal(chooser.randint(1, LAST_DEAL))
        for _ in range(40):
            if not (moves := list(legal_moves(position))):
                break
            building = [move for move in moves if move.target not in position.cell_names]
            position = play(
                position, chooser.choice(building if building and chooser.random() < 0.7 else moves)
            )
            found.append(position)
            if judge(position, GLANCE) is Verdict.LOST:
                break
    return found[:count]


def look_ahead():
    positions = careless_positions(30_000)
    gc.freeze()  # or a pass over these positions would be charged to one search
    for name, budget in (("GLANCE", GLANCE), ("THOROUGH", THOROUGH)):
        times, verdicts = zip(*(clocked(judge, each, budget) for each in positions), strict=True)
        decided = 1 - verdicts.count(Verdict.UNKNOWN) / len(verdicts)
        print(
            f"{name}: {decided:.3%} decided, {verdicts.count(Verdict.LOST):,} lost; median "
            f"{median(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.1f}, worst {max(times):.1f}"
        )
    spent = timed([sys.executable, "-c", PEAK_MEMORY])[1].splitlines()
    print(
        f"{len(spent)} searches that spend THOROUGH: at most {float(spent[-1].split()[1]):.1f} MB"
    )


PARTS = {"range": deal_range, "impossible": impossible, "par": par, "look-ahead": look_ahead}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    hosts.native()  # or both programs would time the WebAssembly
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
