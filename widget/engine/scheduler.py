"""Every backend's way into Python: requests go in, work is done in slices, and replies come out.

Static hosts lack the headers that interrupts need, so slices are how work gives way and stops.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from .course import Course
from .figure import Context, Upload
from .messages import Ask, Order, Reply, Request
from .progress import ProgressReporter
from .respond import respond

IDLE_CHANNEL = "idle"  # Its tasks run only when no other has work.
NOT_FINAL = ("need", "preview", "progress")  # After one of these replies, a task goes on.
LONGEST_DETAIL = 200  # Characters of an unexpected error's message


@dataclass
class Task:
    """A request that has not had its final reply."""

    ask: Ask
    context: Context
    work: Iterator[Reply]
    progress: ProgressReporter
    awaits_file: bool = False


class Scheduler:
    """Shares one Python's time among the requests of all the figures on a page."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.tasks: dict[int, Task] = {}  # By request number, in the order of their turns
        self.kept: dict[str, dict[str, Any]] = {}  # What each channel keeps between requests
        self.uploads: dict[str, Upload] = {}  # Each channel's file

    def receive(self, text: str, data: Any = None) -> None:
        """Take a request, as JSON. `data` is an upload's bytes, or a JavaScript array of them."""
        request: Request = json.loads(text)
        if request["type"] == "ask":
            self._begin(request, data)
        elif request["type"] == "close":
            self._close(request["channel"])
        elif request["id"] in self.tasks:
            self._obey(request)

    def work(self, seconds: float) -> str:
        """Give the next task a turn. Returns its number and any reply as JSON, or "" if idle."""
        ready = [task for task in self.tasks.values() if not task.awaits_file]
        if not ready:
            return ""
        task = next((task for task in ready if task.ask["channel"] != IDLE_CHANNEL), ready[0])
        deadline = perf_counter() + seconds
        reply = self._step(task)
        while reply is None and perf_counter() < deadline:
            reply = self._step(task)
        number = task.ask["id"]
        del self.tasks[number]
        if reply is None or reply["type"] in NOT_FINAL:
            self.tasks[number] = task  # To the back of the queue
        return json.dumps({"id": number, "reply": reply})

    def _begin(self, ask: Ask, data: Any) -> None:
        channel = ask["channel"]
        if "upload" in ask and data is not None:
            self.uploads.pop(channel, None)  # First, to make room
            content = data.to_bytes() if hasattr(data, "to_bytes") else bytes(data)
            self.uploads[channel] = Upload(ask["upload"]["name"], content, ask["upload"]["width"])
        upload = self.uploads[channel] if "upload" in ask else None
        kept = self.kept.setdefault(channel, {})
        context = Context(self.course, upload, kept, watched=channel != IDLE_CHANNEL)
        action = (ask["action"], ask.get("values", {})) if "action" in ask else None
        work = respond(ask["figure"], ask["state"], context, ask.get("earlier", ()), action)
        self.tasks[ask["id"]] = Task(ask, context, work, ProgressReporter(self.course.words))

    def _close(self, channel: str) -> None:
        self.tasks = {n: task for n, task in self.tasks.items() if task.ask["channel"] != channel}
        self.kept.pop(channel, None)
        self.uploads.pop(channel, None)

    def _obey(self, order: Order) -> None:
        task = self.tasks[order["id"]]
        if order["type"] == "stop":
            task.context.stopped = True
        elif order["type"] == "resume":
            task.awaits_file = False
        else:
            del self.tasks[order["id"]]

    def _step(self, task: Task) -> Reply | None:
        """Do one slice of a task, and give its reply if there is one to send."""
        try:
            reply = next(task.work)
        except Exception as error:
            task.context.kept.clear()
            reason = "memory" if isinstance(error, MemoryError) else "crashed"
            detail = f"{type(error).__name__}: {error}"[:LONGEST_DETAIL]
            return {"type": "failure", "reason": reason, "detail": detail}
        task.awaits_file = reply["type"] == "need"
        if reply["type"] == "preview" and not reply["live"]:
            task.progress.restart()  # What came before says nothing of the pace of training.
        if reply["type"] == "progress":
            return task.progress.report(reply)
        return reply
