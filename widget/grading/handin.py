"""The file that a student downloads from the page. static/js/lab/work.js writes it."""

import json
from datetime import datetime
from typing import NamedTuple

from ..lab.exercises import Version

FORMAT = 2  # Format 1 has no time and no versions.
MOST_BYTES = 5_000_000  # A real hand-in has a few thousand.
DAMAGED = "the file is damaged, or is no hand-in"


class HandIn(NamedTuple):
    """One student's work: answers by question, and code by exercise."""

    name: str
    answers: dict[str, str]
    code: dict[str, str]
    course: str | None = None  # Its title
    time: float | None = None  # In seconds since 1970, by the student's own clock
    versions: dict[str, Version] | None = None  # Of every task that the course then had


def read_hand_in(data: bytes) -> HandIn:
    """Read a hand-in of any format so far, or raise a ValueError that says why not."""
    try:
        fields = json.loads(data)
        if fields["format"] > FORMAT:
            problem = "the file is from a later release"
        else:
            return hand_in_from(**fields)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        problem = DAMAGED
    raise ValueError(problem)


def hand_in_from(
    name: str,
    answers: dict[str, str],
    code: dict[str, str],
    course: str | None = None,
    time: str | None = None,
    versions: dict[str, Version] | None = None,
    **_others: object,
) -> HandIn:
    """Check that the fields of the JSON are of the types that they should be."""
    parts = [] if versions is None else versions.values()
    digests = [digest for version in parts for digest in version.values()]
    texts = (name, course or "", *answers.values(), *code.values(), *digests)
    if not all(isinstance(text, str) for text in texts):
        raise TypeError
    seconds = datetime.fromisoformat(time).timestamp() if time else None
    return HandIn(name, answers, code, course, seconds, versions)
