"""Where the browser's worker starts Python's side."""

import gc
import json
from importlib import import_module
from pathlib import Path

from .engine.course import Course
from .engine.registry import CORE_PACK
from .engine.scheduler import Scheduler

# Allocations between garbage collections. It is far above Python's default, because a table is
# many small lists and none of them is garbage.
GC_THRESHOLD = 50_000


def start_scheduler(course_file: str) -> Scheduler:
    """Load the course from its JSON file, and make the scheduler that answers the page."""
    gc.set_threshold(GC_THRESHOLD)
    course = Course.from_json(json.loads(Path(course_file).read_bytes()))
    for figure, pack in course.packs.items():
        if pack == CORE_PACK:
            import_module(course.figure_modules[figure])  # So that "ready" means ready to draw
    return Scheduler(course)
