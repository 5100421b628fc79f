"""The user's cache folder, whose entries are either whole or absent."""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from ..errors import BuildError

DIGEST_LENGTH = 12  # Hex digits: short enough for a file's name, and too many to collide by chance
DIGEST_FILE = "digest"  # In each entry, the digest of its other files
STAGING_NAME = re.compile(r"\.dimred-(\w{8}|[0-9a-f]{32})")
ABANDONED_SECONDS = 3600  # A younger staging folder may belong to a build that is still running.


def folder() -> Path:
    """Give the cache's path, which DIMRED_CACHE may set."""
    return Path(os.environ.get("DIMRED_CACHE") or user_cache_path("dimred-widget")).absolute()


def digest(parts: Iterable[bytes]) -> str:
    """Give a short hash of the parts, which also depends on where each one ends."""
    hashes = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(hashes).hexdigest()[:DIGEST_LENGTH]


def progress(text: str) -> None:
    """Tell the user of slow work, apart from the command's own output."""
    print(text, file=sys.stderr, flush=True)


@contextmanager
def staging(parent: Path, stale_after: float = 0) -> Iterator[Path]:
    """Make a temporary folder in `parent`, to fill and move files out of.

    Any that a killed build left is removed, once it is `stale_after` seconds old. `tempfile`
    would not do: on Windows, files from its folders stay readable by their owner alone.
    """
    for old in parent.glob(".dimred-*"):
        if STAGING_NAME.fullmatch(old.name) and time.time() - old.stat().st_mtime >= stale_after:
            shutil.rmtree(old, ignore_errors=True)
    path = parent / f".dimred-{uuid4().hex}"
    path.mkdir()
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def entry(name: str, make: Callable[[Path], None]) -> dict[str, bytes]:
    """Give the files of an entry. If it is absent or damaged, `make` first fills a folder."""
    path = folder() / name
    files = read_entry(path)
    if files is None:
        write_entry(path, make)
        files = read_entry(path)
    if files is None:
        raise BuildError(f"The cache entry {path} is damaged. Delete it and try again.")
    path.touch()  # `forget_old` keeps the entries that were used last.
    return files


def read_entry(path: Path) -> dict[str, bytes] | None:
    """Read an entry's files, or give None if they do not match its digest."""
    files = {
        file.name: file.read_bytes() for file in sorted(path.glob("*")) if not is_clutter(file)
    }
    recorded = files.pop(DIGEST_FILE, b"").decode(errors="replace")
    return files if recorded == digest(files.values()) else None


def write_entry(path: Path, make: Callable[[Path], None]) -> None:
    """Make an entry elsewhere and move it into place, so that no build sees half of it."""
    shutil.rmtree(path, ignore_errors=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with staging(path.parent, stale_after=ABANDONED_SECONDS) as made:
        make(made)
        contents = [file.read_bytes() for file in sorted(made.iterdir())]
        (made / DIGEST_FILE).write_text(digest(contents))
        if not any(path.glob("*")):  # Another build may have got there first.
            made.replace(path)


def is_clutter(file: Path) -> bool:
    """Tell whether a file is one that file managers leave in a folder that is copied."""
    return file.name.startswith(".") or file.name.lower() in ("thumbs.db", "desktop.ini")


def forget_old(prefix: str, keep: int = 4) -> None:
    """Remove the entries whose names begin with `prefix`, except those that were used last."""
    entries = sorted(folder().glob(f"{prefix}*"), key=lambda path: path.stat().st_mtime)
    for path in entries[:-keep]:
        shutil.rmtree(path, ignore_errors=True)
