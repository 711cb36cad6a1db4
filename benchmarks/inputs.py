"""What the commands take, in CPU time and memory, for files at their limits and past them.

    python -m benchmarks.inputs [WORD]

With a word, only the cases that have it in their names are run. A case is stopped after 20 s of
CPU, which a file of millions of games must reach, and fails if it takes over 400 MiB.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

GAMES, SOLUTION, BOARD, SAVE = 48_000_000, 999_000, 9_900, 499_000
MOST_SECONDS, MOST_MEBIBYTES = 20, 400
MANAGE = Path(__file__).parents[1] / "manage.py"

# How a file begins, and what fills the rest.
SHAPES = {
    "moves on one line": ("1 ", "1a a1 "),
    "a move a line": ("", "1a\n"),
    "deals": ("", "1\n"),
    "blank lines": ("1 1a", "\n"),
    "Windows line ends": ("1 1a", "\r\n"),
    "spaces": ("1 1a", " "),
    "comments": ("1 1a\n", "# no\n"),
    "one comment": ("1 1a\n# ", "🂡 "),
    "words": ("1 ", "not a move, "),
    "long lines": ("", "1 " + "1a a1 " * 150_000 + "\n"),
    "cards": ("", "AH 2C "),
    "digits": ("", "123 "),
    "brackets": ("", '{"a":['),
    "markup": ("<", "<td>[b]*_&amp;"),
}
COMMANDS = {
    "solve --games": GAMES,
    "replay 1": SOLUTION,
    "solve --board": BOARD,
    "solve --cells 4 --board": SAVE,
}


def run(command: str, file: str) -> tuple[float, int, int]:
    """Seconds of CPU, peak MiB and the exit status."""

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    words = [sys.executable, MANAGE, *command.split(), file]
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(words, stdout=quiet, stderr=quiet, preexec_fn=confine)
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return used.ru_utime + used.ru_stime, used.ru_maxrss // 1024, child.returncode


def main(word: str = "") -> None:
    cases = [(f"{c}, {s}", c, size, SHAPES[s]) for c, size in COMMANDS.items() for s in SHAPES]
    cases += [(f"{c}, too long", c, 10 * size, ("", "1 1a\n")) for c, size in COMMANDS.items()]
    most = 0
    for name, command, size, (head, filler) in (case for case in cases if word in case[0]):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as file:
            file.write(head)
            block = filler * (1 + 1_000 // len(filler))
            file.writelines(block for _ in range(size // len(block)))
            file.flush()
            seconds, mebibytes, status = run(command, file.name)
        ending = "stopped" if status < 0 else f"exit {status}"
        print(f"{name:46}{seconds:6.2f} s{mebibytes:6} MiB  {ending}", flush=True)
        most = max(most, mebibytes)
    if most > MOST_MEBIBYTES:
        sys.exit(f"No input should take over {MOST_MEBIBYTES} MiB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
