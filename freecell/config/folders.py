"""Where the site's own files and its data lie."""

import fcntl
import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured

from . import environment

_PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries templates, static files and translations in the package; a checkout, beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def data_dir() -> Path:
    if chosen := environment.text("DATA_DIR"):
        try:
            return Path(chosen).expanduser().resolve()
        except (OSError, RuntimeError):  # nobody's home, or a loop of links
            raise environment.Wrong("DATA_DIR", "the path of a folder") from None
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "freecell"


def make_data_dir() -> Path:
    """The data folder, once it is known to take files."""
    folder = data_dir()
    with _explaining(f"cannot write to the data folder {folder} (FREECELL_DATA_DIR)"):
        with suppress(FileExistsError):  # a file in its place is better told by the next line
            folder.mkdir(mode=0o700, parents=True)
            sync_folders(folder.parents)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes out. The system lets go of the lock if this one dies."""
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX)
        except OSError as error:
            raise ImproperlyConfigured(cannot_lock(path, error)) from error
        yield


def open_to_lock(path: Path | str) -> int:
    try:
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o644)  # as NFS needs
    except PermissionError:  # another user made it, and on a local disk reading is enough
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)


def cannot_lock(path: Path | str, error: OSError) -> str:
    """It is network file systems that refuse, such as NFS with no lock service."""
    cause = str(error.strerror).lower()
    return f"cannot lock {path} ({cause}): keep the data on a local disk, by FREECELL_DATA_DIR"


def secret_key() -> str:
    """The key in the data folder, made on first use."""
    path = data_dir() / "secret_key"
    with suppress(OSError, ValueError):
        if key := path.read_text().strip():
            return key
    make_data_dir()
    with _explaining(f"cannot keep the secret key in {path}"):
        path.touch(mode=0o600)
        with locked(path):  # processes that start together must agree on one key
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(50))
                sync(path)
                sync_folders([path.parent])
            return path.read_text().strip()


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, would survive a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):  # macOS's fsync stops at the drive
            with suppress(OSError):  # which not every file system can help
                fcntl.fcntl(descriptor, full_sync)
    finally:
        os.close(descriptor)


def sync_folders(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # not every folder may be read, nor every file system syncs them
            sync(folder)


@contextmanager
def _explaining(trouble: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(f"{trouble}: {str(error.strerror).lower()}") from error
    except UnicodeError as error:
        raise ImproperlyConfigured(f"{trouble}: it is not text") from error


def release() -> str:
    """A fingerprint of all that a browser may keep, so that it is all replaced together."""
    digest = hashlib.sha256(django.__version__.encode())  # for the admin's files
    for pattern in ("static/**/*.*", "templates/**/*.*", "locale/**/*.mo"):
        for path in sorted(ASSETS.glob(pattern)):
            if path.is_file():
                digest.update(path.relative_to(ASSETS).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
