"""Keeps .venv in step with the checkout: `install.py [EXTRA...]`. Standard library only."""

import fcntl
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin/python"
STAMP = VENV / "installed.json"
# An editable install follows every other file by itself.
INPUTS = (
    "pyproject.toml",
    "setup.py",
    "constraints.txt",
    "freecell/solver/core/*",
    "locale/*/LC_MESSAGES/*.po",
)
PRODUCTS = ("freecell/solver/*.so", "locale/*/LC_MESSAGES/*.mo")

Stamp = dict[str, Any]


def main(extras: set[str]) -> None:
    if os.environ.get("DATABASE_URL", "").strip().lower().startswith(("postgres", "pgsql")):
        extras.add("postgres")
    with Path(__file__).open() as lock:
        with suppress(OSError):  # NFS may refuse, which is no reason not to install
            fcntl.flock(lock, fcntl.LOCK_EX)  # two runs at once would build over each other
        installed = read_stamp()
        extras.update(installed.get("extras", ()))
        if installed == describe(extras):
            return
        check_tools()
        print("Installing FreeCell into .venv, which takes about a minute.", flush=True)
        if installed.get("root") != str(ROOT):  # new, broken, or moved with its paths out of date
            make_venv()
        install(extras)
        STAMP.write_text(json.dumps(describe(extras)))


def read_stamp() -> Stamp:
    try:
        return dict(json.loads(STAMP.read_text())) if PYTHON.exists() else {}
    except (OSError, ValueError):
        return {}


def describe(extras: set[str]) -> Stamp:
    digest = hashlib.sha256()
    for path in matching(INPUTS):
        digest.update(bytes(path) + path.read_bytes())
    return {
        "root": str(ROOT),
        "extras": sorted(extras),
        "inputs": digest.hexdigest(),
        "can_compile": can_compile(),  # so that the solver is built once there is a compiler
        "products": [str(path) for path in matching(PRODUCTS)],
    }


def matching(patterns: tuple[str, ...]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def can_compile() -> bool:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    return bool(shutil.which(compiler)) and Path(sysconfig.get_path("include"), "Python.h").exists()


def check_tools() -> None:
    if not find_spec("ensurepip"):
        remedy = "On Debian or Ubuntu: sudo apt install python3-venv"
        sys.exit(f"FreeCell needs Python's venv module. {remedy}")


def make_venv() -> None:
    """One that somebody else made here, with uv perhaps, keeps its packages and gains pip."""
    if PYTHON.exists() and not STAMP.exists():
        run(PYTHON, "-m", "ensurepip")
    else:
        run(Path(sys.executable).resolve(), "-m", "venv", "--clear", VENV)


def install(extras: set[str]) -> None:
    """The build's own tools are installed first, so that they too are pinned, and kept."""
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    pip += ["-c", "constraints.txt", "--no-compile"]  # Python compiles the few that are imported
    run(*pip, *project["build-system"]["requires"])
    run(*pip, "--no-build-isolation", "-e", f".[{','.join(sorted(extras))}]" if extras else ".")


def run(*command: str | Path) -> None:
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        sys.exit(f"The installation failed at: {shlex.join(map(str, command))}")


if __name__ == "__main__":
    try:
        main(set(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
