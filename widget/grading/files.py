"""Every file under the paths that `grade` is given: in folders, in zips, or by a pattern."""

import glob
import io
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from ..errors import BuildError
from .handin import MOST_BYTES, HandIn, read_hand_in

MOST_ZIP_BYTES = 200_000_000  # Unpacked
MOST_ZIP_FILES = 10_000
SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")
UTF8_NAME = 0x800  # The flag of a zip's entry that declares its name's encoding
READ_ERRORS = (ValueError, OSError, BadZipFile, zlib.error, EOFError, RuntimeError)


class File(NamedTuple):
    """A file that was found, and the work in it or the reason why there is none."""

    path: str  # Within a zip, it goes on from the zip's own.
    work: HandIn | None = None
    problem: str = ""
    modified: float = 0
    class_zip: str = ""  # The start of the path, if it is in a zip of everyone's files

    @property
    def parts(self) -> tuple[str, ...]:
        """The names along its path that may say whose it is, split at either kind of slash."""
        return PureWindowsPath(self.path.removeprefix(self.class_zip)).parts

    @property
    def is_system_file(self) -> bool:
        """Whether macOS or Windows made it beside someone's real files."""
        name = self.parts[-1]
        return self.work is None and (name in SYSTEM_FILES or name.startswith("._"))


def find_files(paths: Iterable[Path]) -> list[File]:
    """Read every file once. Nothing is unpacked to the disk."""
    files: list[File] = []
    found = {each.resolve(): each for path in paths for each in expanded(path)}
    if not any(path.exists() for path in found):
        raise BuildError("No hand-ins were found. Give their files, their folder or their zip.")
    for path in found.values():
        if not path.is_file():
            files.append(File(str(path), problem="there is no such file"))
        elif is_zip(path.name):
            files += files_in_given_zip(path, is_only=len(found) == 1)
        else:
            status = path.stat()
            files.append(read_file(str(path), status.st_size, status.st_mtime, path.read_bytes))
    return files


def expanded(path: Path) -> Iterator[Path]:
    """The files in a folder at any depth, or that match a pattern. Windows' shells expand none."""
    matches = [path]
    if not path.exists():
        names = glob.glob(str(path), recursive=True)  # noqa: PTH207  (Path.glob needs a base.)
        matches = sorted(map(Path, names)) or matches
    for match in matches:
        if match.is_dir():
            yield from sorted(each for each in match.rglob("*") if not each.is_dir())
        else:
            yield match


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def read_file(path: str, size: int, modified: float, read: Callable[[], bytes]) -> File:
    """Read a file as a hand-in, whatever its name ends in."""
    if size > MOST_BYTES:
        return File(path, problem=f"the file is over {MOST_BYTES // 10**6} MB")
    try:
        return File(path, read_hand_in(read()), modified=modified)
    except READ_ERRORS as error:
        return File(path, problem=str(error))


def files_in_given_zip(path: Path, is_only: bool) -> list[File]:
    """A zip that is given alone is the class's. One among other files may be one student's."""
    try:
        with path.open("rb") as stream:
            files = files_in_zip(str(path), stream, opens_zips=True)
    except READ_ERRORS as error:
        if is_only:
            raise BuildError(f"{path} was not graded: {error}.") from None
        return [File(str(path), problem=str(error))]
    if is_only:
        return [file._replace(class_zip=f"{path}/") for file in files]
    return files


def files_in_zip(path: str, stream: BinaryIO, opens_zips: bool) -> list[File]:
    """Read a zip's files. With `opens_zips`, also those in a zip that a student uploaded."""
    files = []
    with ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        check_entries(archive.infolist(), MOST_ZIP_BYTES if opens_zips else MOST_BYTES)
        for entry in entries:
            inner, read = f"{path}/{name_of(entry)}", partial(read_entry, archive, entry)
            if opens_zips and is_zip(inner) and entry.file_size <= MOST_BYTES:
                files += files_in_students_zip(inner, read)
            else:
                modified = time.mktime((*entry.date_time, 0, 0, -1))
                files.append(read_file(inner, entry.file_size, modified, read))
    return files or [File(path, problem="the zip is empty")]


def files_in_students_zip(path: str, read: Callable[[], bytes]) -> list[File]:
    try:
        return files_in_zip(path, io.BytesIO(read()), opens_zips=False)
    except READ_ERRORS as error:
        return [File(path, problem=str(error))]


def read_entry(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpack no more than the size that the entry declares, which may be a lie."""
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)


def check_entries(entries: list[ZipInfo], most_bytes: int) -> None:
    """Raise ValueError for a zip that is too large, or has a path that leaves it."""
    if len(entries) > MOST_ZIP_FILES:
        raise ValueError(f"the zip has over {MOST_ZIP_FILES:,} files")
    if sum(entry.file_size for entry in entries) > most_bytes:
        raise ValueError(
            f"the zip unpacks to over {most_bytes // 10**6} MB. "
            "If you trust it, unpack it and grade the folder"
        )
    for entry in entries:
        path = PureWindowsPath(entry.filename)
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the zip has a path that leaves it: {entry.filename!r}")


def name_of(entry: ZipInfo) -> str:
    """An entry's name. Many programs write UTF-8 without saying so, which Python reads as DOS's."""
    if entry.flag_bits & UTF8_NAME:
        return entry.filename
    return entry.filename.encode("cp437", "replace").decode(errors="replace")
