"""Builds the solver's core as WebAssembly, with the `ziglang` that constraints.txt pins.

python scripts/build_wasm.py            write static/js/solver/core.wasm
python scripts/build_wasm.py --check    fail unless that file is what the sources give
"""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULE = Path("static/js/solver/core.wasm")
FLAGS = (
    "--target=wasm32-freestanding",
    "-mcpu=mvp+bulk_memory+sign_ext",  # nothing that Safari 15 lacks
    "-std=c11",
    "-Os",  # a tenth smaller than with -O2, and under 5% slower
    "-fno-strict-aliasing",  # the parts of the core's one block change their type as it grows
    "-Wall",
    "-Wextra",
    "-Werror",
    "-nostdlib",
    "-s",  # no names or paths, so the bytes do not depend on where they are built
    "-Wl,--no-entry,--import-memory,-z,stack-size=65536",
)


def build() -> bytes:
    if not find_spec("ziglang"):
        sys.exit("This needs ziglang, from the dev extra. ./check installs it into .venv.")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, MODULE.name)
        compiler = (sys.executable, "-m", "ziglang", "cc")
        command = (*compiler, *FLAGS, "freecell/solver/core/wasm.c", "-o", str(built))
        if subprocess.run(command, cwd=ROOT).returncode:
            sys.exit("The core does not compile.")
        return built.read_bytes()


def main(arguments: list[str]) -> None:
    if not arguments:
        (ROOT / MODULE).write_bytes(build())
    elif arguments != ["--check"]:
        sys.exit(__doc__)
    elif build() != (ROOT / MODULE).read_bytes():
        sys.exit(f"{MODULE} is not what the sources give. Run: python scripts/build_wasm.py")


if __name__ == "__main__":
    main(sys.argv[1:])
