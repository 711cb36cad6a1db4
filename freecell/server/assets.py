"""Static files as browsers get them: without comments, and compressed once."""

import shutil
import tempfile
from pathlib import Path

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

from .policy import Handler

_MINIFIERS = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}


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
        for name, source in _sources().items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
            _shrink(draft / name, folder=Path(name).parts[0])
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():  # else another server got there first
                raise
    _forget_old_releases(target.parent)


def _sources() -> dict[str, str]:
    """Each file's name and path. As in `collectstatic`, the first of a name wins."""
    found: dict[str, str] = {}
    for finder in get_finders():
        for name, storage in finder.list([".*", "*~"]):
            found.setdefault(name, storage.path(name))
    return found


def _shrink(path: Path, folder: str) -> None:
    if folder == "admin":  # large, and seldom asked for
        return
    if folder != "vendor" and (minify := _MINIFIERS.get(path.suffix)):
        path.write_text(minify(path.read_text("utf-8")), "utf-8")
    compressor = Compressor(quiet=True)
    if compressor.should_compress(path.name):
        compressor.compress(str(path))


def _forget_old_releases(folder: Path, keep: int = 3) -> None:
    """Keep the last few: a server of an earlier release may still be running."""
    for old in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-keep]:
        shutil.rmtree(old, ignore_errors=True)
