"""The parts of the build that pyproject.toml cannot state: the solver, and the site's assets."""

import runpy
import shutil
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

SOURCES_ONLY = shutil.ignore_patterns("*.po", "*.pot", "*.md")


class BuildWithAssets(build_py):
    """Compile the translations, and carry them, templates and static files in the package."""

    def run(self) -> None:
        super().run()
        for source in Path("locale").glob("*/LC_MESSAGES/*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po))
        if self.editable_mode:
            return
        for folder in ("templates", "static", "locale"):
            target = Path(self.build_lib, "freecell", folder)
            shutil.rmtree(target, ignore_errors=True)
            if Path(folder).is_dir():
                shutil.copytree(folder, target, ignore=SOURCES_ONLY)


class BuildAfresh(build_ext):
    """setuptools would trust the times of files, and keep an earlier build if this one fails."""

    def build_extension(self, extension: Extension) -> None:
        Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        super().build_extension(extension)


checksum = runpy.run_path("freecell/solver/sources.py")["checksum"]()
solver = Extension(
    "freecell.solver._native",
    ["freecell/solver/core/native.c"],
    define_macros=[("SOURCE_CHECKSUM", str(checksum))],
    extra_compile_args=["-O3", "-fno-strict-aliasing"],
    optional=True,  # with no compiler or no headers, the solver runs as WebAssembly
)
setup(ext_modules=[solver], cmdclass={"build_ext": BuildAfresh, "build_py": BuildWithAssets})
