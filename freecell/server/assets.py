"""Static files as browsers get them: styles joined, text trimmed, all compressed, once a release.

`collectstatic` with WhiteNoise's storage compresses every file at every start, the admin's too.
That took 2.3 s of CPU and left 25 MB more in the process that the workers fork from. This takes
0.5 s at a release's first start, and nothing afterwards.
"""

import re
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

from .policy import Handler

_COMMENT = re.compile(r"/\*.*?\*/|<!--.*?-->", re.DOTALL)
# Spaces around punctuation. Quoted text is matched first, so that it can be put back whole.
_SPARE = re.compile(r'("[^"]*")|(?<=[{};:,>/]) |;? (?=})| (?=[{>/])| (\*) (?=\.?\d|var\()')
_IMPORT = re.compile(r'@import "([\w-]+\.css)";')


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves the prepared files, or the sources if there are none. Debugging, it follows edits."""

    def __init__(self, get_response: Handler) -> None:
        super().__init__(get_response)
        if self.autorefresh:
            return
        if settings.COLLECTED_STATIC.is_dir():
            self.add_files(settings.COLLECTED_STATIC, prefix=self.static_prefix)
        else:
            self.add_files_from_finders()


def collect() -> None:
    """Prepare this release's static files in the data folder, unless they are there."""
    target: Path = settings.COLLECTED_STATIC
    if target.is_dir():
        target.touch()  # in use, so not among the old ones
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="static-", dir=settings.DATA_DIR) as scratch:
        draft = Path(scratch, "draft")
        _prepare(draft)
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():  # else another server got there first
                raise
    _forget_old_releases(target.parent)


def _prepare(folder: Path) -> None:
    copying = collectstatic.Command()
    copying.storage = FileSystemStorage(folder)
    call_command(copying, interactive=False, verbosity=0)
    for path in [*folder.glob("css/*.css"), *folder.glob("img/**/*.svg")]:
        path.write_text(_trimmed(path), "utf-8")
    compressor = Compressor(quiet=True)
    for path in list(folder.rglob("*")):
        is_admins = path.is_relative_to(folder / "admin")  # large, and seldom asked for
        if path.is_file() and not is_admins and compressor.should_compress(path.name):
            compressor.compress(str(path))


def _trimmed(path: Path) -> str:
    """With what it imports. Once compressed, a minifier would save little more than this."""
    text = " ".join(_COMMENT.sub("", path.read_text("utf-8")).split())
    text = _SPARE.sub(r"\1\2", text)
    return _IMPORT.sub(lambda found: _trimmed(path.with_name(found[1])), text)


def _forget_old_releases(folder: Path, keep: int = 3) -> None:
    """Keep the last few: a server of an earlier release may still be running."""
    for old in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-keep]:
        shutil.rmtree(old, ignore_errors=True)
