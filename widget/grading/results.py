"""Writing the results whole or not at all, and never over anything."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from ..errors import BuildError
from ..runtime.cache import staging
from ..runtime.stage import write_files

STALE_SECONDS = 60  # Writing takes a moment, so an older staging folder is a killed run's.


def check_destinations(out: Path | None, folder: Path | None) -> None:
    """Refuse, before any grading, a file or folder that holds something or cannot be made."""
    if out and out.exists() and not (out.is_file() and out.stat().st_size == 0):
        raise BuildError(f"{out} is already there. Give --out a new name, or delete it.")
    if folder and folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise BuildError(f"{folder} is already there. Give --feedback a new name, or delete it.")
    if out and folder and out.resolve() == folder.resolve():
        raise BuildError("--out is a file and --feedback is a folder, so they need two names.")
    for path in filter(None, (out, folder)):
        parent = existing_parent(path)
        if not (parent.is_dir() and os.access(parent, os.W_OK)):
            raise BuildError(f"{path} cannot be written, since {parent} is no writable folder.")


def existing_parent(path: Path) -> Path:
    return next(parent for parent in path.resolve().parents if parent.exists())


def place_for_details(out: Path, folder: Path | None) -> Path:
    """An unused name for the detailed marks, beside `out` but never in the students' `folder`."""
    parent = out.parent
    if folder and out.resolve().is_relative_to(folder.resolve()):
        parent = folder.resolve().parent
    place, count = parent / f"{out.stem}-details.csv", 1
    while os.path.lexists(place):
        count += 1
        place = parent / f"{out.stem}-details-{count}.csv"
    return place


def write_results(
    sheets: Mapping[Path, bytes], folder: Path | None, pages: Mapping[str, bytes]
) -> None:
    """Write everything beside its place, and only then move it there."""
    moves = []
    with ExitStack() as stack:
        if folder:
            scratch = stack.enter_context(staging(existing_parent(folder), STALE_SECONDS))
            write_files(scratch / "feedback", pages)
            moves.append((scratch / "feedback", folder.resolve()))
        for out, sheet in sheets.items():
            scratch = stack.enter_context(staging(existing_parent(out), STALE_SECONDS))
            (scratch / "marks").write_bytes(sheet)
            moves.append((scratch / "marks", out.resolve()))
        for written, place in moves:
            place.parent.mkdir(parents=True, exist_ok=True)
            if place.is_dir():
                place.rmdir()  # Windows replaces no folder, even an empty one.
            written.replace(place)
