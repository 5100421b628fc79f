"""What a build has computed, kept for the next. An edit to a lesson's text retrains nothing."""

import json
import pickle
import platform
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import numpy as np

from ..engine.course import Course
from ..runtime import cache
from ..runtime.stage import package_sources

T = TypeVar("T")

FOLDER_PREFIX = "memo-"
FOLDERS_KEPT = 12  # Enough to go back and forth between a few courses, or two kinds of build


class BuildCache:
    """Pickled values by key, in one folder for each state of the code, the course and its data.

    It only saves time, so a file that cannot be read or written is no error.
    """

    def __init__(self, course: Course) -> None:
        self._folder = cache.folder() / f"{FOLDER_PREFIX}{fingerprint(course)}"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._folder.touch()
            cache.forget_old(FOLDER_PREFIX, keep=FOLDERS_KEPT)

    def has(self, key: object) -> bool:
        return self._file(key).exists()

    def get(self, key: object, compute: Callable[[], T]) -> T:
        """Return the value that is kept under a key, or else compute it and keep it."""
        file = self._file(key)
        pickled = read_checked(file)
        if pickled is not None:
            kept: T = pickle.loads(pickled)
            return kept
        value = compute()
        write_checked(file, pickle.dumps(value))
        return value

    def _file(self, key: object) -> Path:
        return self._folder / cache.digest([repr(key).encode()])


def fingerprint(course: Course) -> str:
    """Return a digest of all that a computed value may depend on, down to the machine."""
    code = package_sources([*course.lessons, *course.methods]).values()
    data = (Path(dataset.path).read_bytes() for dataset in course.datasets.values())
    setup = [course.to_json(), np.__version__, platform.node(), platform.python_version()]
    return cache.digest([*code, *data, json.dumps(setup).encode()])


def read_checked(file: Path) -> bytes | None:
    """Return what `write_checked` wrote, or None if the file is absent or damaged."""
    try:
        checksum, _, data = file.read_bytes().partition(b" ")
    except OSError:
        return None
    return data if checksum == cache.digest([data]).encode() else None


def write_checked(file: Path, data: bytes) -> None:
    """Write data after its checksum, in one step, since another process may be reading."""
    temporary = file.with_name(uuid4().hex)
    with suppress(OSError):
        temporary.write_bytes(cache.digest([data]).encode() + b" " + data)
        temporary.replace(file)
