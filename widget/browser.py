"""The worker's door into Python. Only JSON text and bytes pass through it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .course import Course
from .engine import respond
from .figure import Session, Upload


class Door:
    def __init__(self, course_file: str) -> None:
        self.course = Course.from_json(json.loads(Path(course_file).read_bytes()))
        self.sessions: dict[str, Session] = {}

    def ask(self, channel: str, figure: str, state: str) -> Iterator[str]:
        return map(json.dumps, respond(figure, json.loads(state), self._session(channel)))

    def attach(self, channel: str, name: str, data: Any, width: int) -> None:
        """`data` is a JavaScript Uint8Array."""
        self._session(channel).upload = Upload(name, data.to_bytes(), width)

    def detach(self, channel: str) -> None:
        self._session(channel).upload = None

    def stop(self, channel: str) -> None:
        self._session(channel).stopped = True

    def close(self, channel: str) -> None:
        self.sessions.pop(channel, None)

    def _session(self, channel: str) -> Session:
        return self.sessions.setdefault(channel, Session(self.course))
