"""Every backend's way into Python: requests go in, work is done in slices, and replies come out.

Static hosts lack the headers that interrupts need, so slices are how work gives way and stops.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from .course import Course
from .figure import Session, Upload
from .messages import Ask, Progress, Reply, Request
from .respond import respond

PROGRESS_SECONDS = 0.1
WORTH_ESTIMATING = 3  # Seconds left


@dataclass
class Job:
    ask: Ask
    session: Session
    work: Iterator[Reply]
    waiting: bool = False  # For a file
    told: float = field(default_factory=perf_counter)  # When it last sent progress
    stage: tuple[str, float, float] = ("", 0, 0)  # What it is doing, since when, and from how far


class Door:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.jobs: dict[int, Job] = {}
        self.kept: dict[str, dict[str, Any]] = {}  # By channel
        self.uploads: dict[str, Upload] = {}  # Likewise

    def hear(self, text: str, data: Any = None) -> None:
        """`data` is an upload's bytes, or a JavaScript array of them."""
        request: Request = json.loads(text)
        if request["type"] == "ask":
            self._begin(request, data)
        elif request["type"] == "close":
            channel = request["channel"]
            self.jobs = {i: job for i, job in self.jobs.items() if job.ask["channel"] != channel}
            self.kept.pop(channel, None)
            self.uploads.pop(channel, None)
        elif job := self.jobs.get(request["id"]):
            job.session.stopped |= request["type"] == "stop"
            job.waiting &= request["type"] != "resume"
            if request["type"] == "cancel":
                del self.jobs[request["id"]]

    def work(self, seconds: float) -> str:
        """Gives the next job its turn. The result is empty if no job can go on."""
        ready = [job for job in self.jobs.values() if not job.waiting]
        if not ready:
            return ""
        job = min(ready, key=lambda job: job.ask["channel"] == "idle")
        number, until = job.ask["id"], perf_counter() + seconds
        while (reply := self._step(job)) is None and perf_counter() < until:
            pass
        del self.jobs[number]
        if reply is None or reply["type"] in ("need", "preview", "progress"):
            self.jobs[number] = job  # To the back of the queue
        return json.dumps({"id": number, "reply": reply})

    def _begin(self, ask: Ask, data: Any) -> None:
        channel, upload = ask["channel"], None
        if "upload" in ask:
            if data is not None:
                self.uploads.pop(channel, None)  # First, to make room
                content = data.to_bytes() if hasattr(data, "to_bytes") else bytes(data)
                self.uploads[channel] = Upload(
                    ask["upload"]["name"], content, ask["upload"]["width"]
                )
            upload = self.uploads[channel]
        session = Session(self.course, upload, self.kept.setdefault(channel, {}))
        action = (ask["action"], ask.get("values", {})) if "action" in ask else None
        work = respond(ask["figure"], ask["state"], session, ask.get("earlier", ()), action)
        self.jobs[ask["id"]] = Job(ask, session, work)

    def _step(self, job: Job) -> Reply | None:
        try:
            reply = next(job.work)
        except Exception as error:
            job.session.kept.clear()
            reason = "memory" if isinstance(error, MemoryError) else "crashed"
            detail = f"{type(error).__name__}: {error}"[:200]
            return {"type": "failure", "reason": reason, "detail": detail}
        job.waiting = reply["type"] == "need"
        if reply["type"] == "preview":  # What came before says nothing of the pace of training.
            job.stage = "", 0, 0
        return self._timed(job, reply) if reply["type"] == "progress" else reply

    def _timed(self, job: Job, progress: Progress) -> Progress | None:
        """Progress is sent now and then, with the time left if that is long."""
        now, done = perf_counter(), progress["done"]
        if progress["text"] != job.stage[0] or done < job.stage[2]:
            job.stage = progress["text"], now, done
        if now < job.told + PROGRESS_SECONDS:
            return None
        job.told, (_, began, start) = now, job.stage
        left = (now - began) * (1 - done) / (done - start) if done > start else 0
        if now - began > 0.5 and left > WORTH_ESTIMATING:
            unit, size = (
                ("hours", 3600) if left > 5400 else ("minutes", 60) if left > 90 else ("seconds", 1)
            )
            progress["text"] += " " + self.course.words(f"status.{unit}", count=round(left / size))
        return progress
