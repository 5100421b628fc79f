"""Whose a file is, by the name that Canvas or Moodle gave it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .files import is_zip

Lms = Literal["Canvas", "Moodle"]

NUMBER = r"[1-9]\d*"
LATE = r"(?:_(?:LATE|late))?"
# NAME_USERID_FILEID_ORIGINAL. Text entries and links have no FILEID.
CANVAS_FILE = rf"(?:_(?P<upload>{NUMBER})_|_(?=(?:text|link)\.html$))"
CANVAS = re.compile(rf"(?P<name>\w*?){LATE}_(?P<id>{NUMBER}){CANVAS_FILE}")
CANVAS_ANONYMOUS = re.compile(rf"(?P<name>)(?:LATE_)?anon{LATE}_(?P<id>\w+?){LATE}{CANVAS_FILE}")
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+")


class Origin(NamedTuple):
    """What an LMS says of a file."""

    lms: Lms
    id: str  # Canvas's user ID or anonymous code, or Moodle's participant number
    name: str  # Empty in anonymous marking
    prefix: str  # How a file's name must begin for the LMS to hand it back
    is_late: bool = False
    upload: int = 0  # Canvas's number for the file, which is higher for a later one

    @property
    def student(self) -> tuple[Lms, str]:
        return self.lms, self.id


def origin_of(parts: Sequence[str]) -> Origin | None:
    """Read the LMS's part of a path. A student chooses only what comes after it."""
    for i, part in enumerate(parts):
        if match := MOODLE.match(part):
            return Origin("Moodle", match["id"], match["name"], f"{match[0]}_")
        is_file = i == len(parts) - 1 or is_zip(part)
        if is_file and (origin := canvas_origin(part)):
            return origin
    return None


def canvas_origin(file_name: str) -> Origin | None:
    match = CANVAS_ANONYMOUS.match(file_name) or CANVAS.match(file_name)
    if match is None:
        return None
    is_late = "late" in match[0][len(match["name"]) :].lower().split("_")
    upload = int(match["upload"] or 0)
    return Origin("Canvas", match["id"], match["name"], match[0], is_late, upload)
