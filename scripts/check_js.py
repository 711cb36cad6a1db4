"""Checks the browser's scripts with Biome and tsc. With `--write`, Biome first fixes what it can.
With `--install`, the two are only installed.

The scripts of the first release are exempt from both. biome.json lists them, each after a `!`.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULES = ROOT / "node_modules"
PROJECTS = ("tsconfig.json", "tsconfig.worker.json")  # pages and workers have different globals

_ERROR = re.compile(r"(?P<path>.+?)\(\d+,\d+\): error TS(?P<code>\d+): ")
_NEVER_EXCUSED = re.compile(r"(1|8|17)\d{3}|230[57]")  # syntax; no such export, or module
_FOUND_ERRORS = (1, 2)  # tsc's exit statuses


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--write"], ["--install"]):
        sys.exit("Usage: check_js.py [--write | --install]")
    install()
    if arguments == ["--install"]:
        return 0
    biome = [f"{MODULES}/.bin/biome", "check", "--error-on-warnings", *arguments]
    passed = [subprocess.run(biome, cwd=ROOT).returncode == 0, *map(check_types, PROJECTS)]
    return 0 if all(passed) else 1


def install() -> None:
    """Bring node_modules to the versions in package.json."""
    require("node")
    pinned = json.loads((ROOT / "package.json").read_text("utf-8"))["devDependencies"]
    if all(installed_version(name) == version for name, version in pinned.items()):
        return
    require("npm")
    # A lock file would record the addresses of this machine's registry.
    options = ("--no-package-lock", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
    if subprocess.run(["npm", "install", *options], cwd=ROOT).returncode:
        sys.exit("npm could not install the tools in package.json.")


def require(program: str) -> None:
    if not shutil.which(program):
        sys.exit(
            f"Checking the scripts needs {program}, though the game does not."
            " On Debian or Ubuntu: sudo apt install nodejs npm"
        )


def installed_version(package: str) -> str | None:
    try:
        return str(json.loads((MODULES / package / "package.json").read_text("utf-8"))["version"])
    except (OSError, ValueError):
        return None


def check_types(project: str) -> bool:
    command = [f"{MODULES}/.bin/tsc", "--project", project, "--pretty", "false"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    faults = type_faults(done, exempt_files())
    print("\n".join(faults) or f"{project}: no type errors.", flush=True)
    return not faults


def exempt_files() -> set[str]:
    patterns = json.loads((ROOT / "biome.json").read_text("utf-8"))["files"]["includes"]
    return {pattern[1:] for pattern in patterns if pattern.startswith("!")}


def type_faults(done: subprocess.CompletedProcess[str], exempt: set[str]) -> list[str]:
    """All that tsc said, but for type errors in exempt files, which it follows imports into."""
    messages = re.findall(r"^\S.*(?:\n[ \t].*)*", done.stdout, re.MULTILINE)
    faults = [message for message in messages if not is_excused(message, exempt)]
    is_explained = done.returncode == 0 or (done.returncode in _FOUND_ERRORS and messages)
    if done.stderr or not is_explained:
        faults.append(f"tsc ended with status {done.returncode}.\n{done.stderr}".strip())
    return faults


def is_excused(message: str, exempt: set[str]) -> bool:
    """A broken import never is, nor a syntax error, after which tsc checks no types at all."""
    error = _ERROR.match(message)
    return (
        error is not None
        and error["path"] in exempt
        and not _NEVER_EXCUSED.fullmatch(error["code"])
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
