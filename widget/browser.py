"""Where the browser's worker starts Python's side."""

import gc
import json
from importlib import import_module
from pathlib import Path

from .engine.course import Course
from .engine.registry import CORE_PACK
from .engine.scheduler import Scheduler


def start_scheduler(course_file: str) -> Scheduler:
    gc.set_threshold(50_000)  # A table is many small lists, and none of them is garbage.
    course = Course.from_json(json.loads(Path(course_file).read_bytes()))
    for figure, pack in course.packs.items():
        if pack == CORE_PACK:
            import_module(course.figure_modules[figure])  # So that "ready" means ready to draw
    return Scheduler(course)
