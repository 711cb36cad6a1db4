"""Builds static/js/built/ from the modules. With `--check`, it only compares.

python -m scripts.build_js [--check]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from .check_js import MODULES, ROOT, install

BUILT = ROOT / "static/js/built"


def build() -> dict[str, bytes]:
    install()
    with tempfile.TemporaryDirectory() as folder:
        options = ("--config", "--silent", "--failAfterWarnings", "--dir", folder)
        if subprocess.run([f"{MODULES}/.bin/rollup", *options], cwd=ROOT).returncode:
            sys.exit("The modules do not build.")
        return files_in(Path(folder))


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.js")}


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    wanted, found = build(), files_in(BUILT)
    if arguments and wanted != found:
        sys.exit("static/js/built/ is not what the sources give. Run: python -m scripts.build_js")
    for name in found.keys() - wanted.keys():
        (BUILT / name).unlink()
    for name, script in wanted.items() - found.items():
        (BUILT / name).write_bytes(script)


if __name__ == "__main__":
    main(sys.argv[1:])
