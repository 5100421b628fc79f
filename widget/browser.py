"""Where the browser's worker starts Python's side."""

import gc
import json
from importlib import import_module
from pathlib import Path

from .engine.course import Course
from .engine.door import Door


def open_door(course_file: str) -> Door:
    gc.set_threshold(50_000)  # A table is many small lists, and none of them is garbage.
    course = Course.from_json(json.loads(Path(course_file).read_bytes()))
    import_module(course.homes["compare"])  # So that "ready" means ready to draw
    return Door(course)
