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


def folder() -> Path:
    return Path(os.environ.get("DIMRED_CACHE") or user_cache_path("dimred-widget")).absolute()


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[
        :12
    ]


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def staging(parent: Path, stale_after: float = 0) -> Iterator[Path]:
    """A folder to fill and move files out of. Any that a killed build left is removed.

    On Windows, files from one of `tempfile`'s folders would stay readable by their owner alone.
    """
    for old in parent.glob(".dimred-*"):
        if (
            re.fullmatch(r"\.dimred-(\w{8}|[0-9a-f]{32})", old.name)
            and time.time() - old.stat().st_mtime >= stale_after
        ):
            shutil.rmtree(old, ignore_errors=True)
    (path := parent / f".dimred-{uuid4().hex}").mkdir()
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def is_ours(file: Path) -> bool:
    """File managers leave their own files in a folder that is copied."""
    return not file.name.startswith(".") and file.name.lower() not in ("thumbs.db", "desktop.ini")


def entry(name: str, make: Callable[[Path], None]) -> dict[str, bytes]:
    """The files of an entry. `make` fills a folder with them if it is absent or damaged."""
    path = folder() / name
    for _ in range(2):
        files = {f.name: f.read_bytes() for f in sorted(path.glob("*")) if is_ours(f)}
        if files.pop("digest", b"").decode(errors="replace") == digest(files.values()):
            path.touch()
            return files
        if path.exists():
            shutil.rmtree(path, ignore_errors=True)
        folder().mkdir(parents=True, exist_ok=True)
        with staging(folder(), stale_after=3600) as made:  # Other builds share this folder.
            make(made)
            (made / "digest").write_text(digest(f.read_bytes() for f in sorted(made.iterdir())))
            if not any(path.glob("*")):  # Another build may have got there first.
                made.replace(path)
    raise BuildError(f"The cache entry {path} is damaged. Delete it and try again.")


def forget_old(prefix: str, keep: int = 4) -> None:
    entries = sorted(folder().glob(f"{prefix}*"), key=lambda path: path.stat().st_mtime)
    for path in entries[:-keep]:
        shutil.rmtree(path, ignore_errors=True)
