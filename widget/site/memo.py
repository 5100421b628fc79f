"""What a build has worked out, kept for the next. An edit to a lesson's text retrains nothing."""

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


class Memo:
    """One folder of the cache for each state of the code, the course and its data."""

    def __init__(self, course: Course) -> None:
        code = package_sources([*course.lessons, *course.methods]).values()
        data = (Path(facts.path).read_bytes() for facts in course.datasets.values())
        told = json.dumps(
            [course.to_json(), np.__version__, platform.node(), platform.python_version()]
        )
        self._folder = cache.folder() / f"memo-{cache.digest([*code, *data, told.encode()])}"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._folder.touch()
            cache.forget_old("memo-", keep=6)

    def _file(self, key: object) -> Path:
        return self._folder / cache.digest([repr(key).encode()])

    def has(self, key: object) -> bool:
        return self._file(key).exists()

    def get(self, key: object, make: Callable[[], T]) -> T:
        file = self._file(key)
        with suppress(OSError):
            digest, _, data = file.read_bytes().partition(b" ")
            if digest == cache.digest([data]).encode():
                kept: T = pickle.loads(data)
                return kept
        data = pickle.dumps(made := make())
        with suppress(OSError):  # It is only a short cut.
            (new := file.with_name(uuid4().hex)).write_bytes(
                cache.digest([data]).encode() + b" " + data
            )
            new.replace(file)
        return made
