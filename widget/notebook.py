"""The widget live in a notebook, computed by the kernel. It needs the `notebook` extra."""

import json
from os import PathLike
from time import perf_counter
from typing import Any

import anywidget
import traitlets

from .assets import STATIC
from .comparison.settings import OF_THE_FILE
from .comparison.sources import dataset_name
from .course.config import course_of
from .engine.course import Course
from .engine.figure import Context, finish
from .engine.messages import State
from .engine.respond import last_reply
from .engine.scheduler import Scheduler
from .engine.schema import schema_of
from .engine.settings import given_state, read_settings
from .engine.words import Words
from .explorer.figure import COMPARE
from .explorer.prepare import trained
from .explorer.result import Result, opened, source_of
from .explorer.settings import Settings
from .site.page import script_strings
from .site.placed import Placed
from .site.styles import style_sheet
from .site.templating import templates_for

TURN_SECONDS = 0.05  # The kernel hears nothing while it works, so it works in short turns.
GIVEN = "yours"  # The name of the data set that is passed in


class Widget(anywidget.AnyWidget):
    """`settings` and `result` follow the controls, and the controls follow `settings`."""

    _esm = (STATIC / "notebook.js").read_text("utf-8")
    _page = traitlets.Dict().tag(sync=True)  # The first picture, and the manifest
    _file = traitlets.Unicode().tag(sync=True)  # The channel of a file that was dropped on it
    settings = traitlets.Dict().tag(sync=True)

    def __init__(self, course: Course, state: State) -> None:
        self._course, self._scheduler = course, Scheduler(course)
        self._kept: dict[str, Any] = {}
        finish(trained(read_settings(Settings, state), Context(course, kept=self._kept)))
        last = last_reply("compare", state, Context(course, kept=self._kept))
        if last["type"] != "result":
            raise ValueError(last.get("text"))
        schema = schema_of(Settings)
        placed = Placed(COMPARE, schema, course.words("widget.title"), state, last["drawing"])
        page = {
            "html": str.__str__(placed.render(templates_for(course))),  # marimo takes no subclass.
            "css": style_sheet(course, "widget"),
            "schemas": {"compare": schema},
            "strings": script_strings(course.words),
        }
        super().__init__(_page=page, settings=state)
        self.on_msg(self._hear)

    @property
    def result(self) -> Result:
        """The comparison that the controls ask for."""
        s = read_settings(Settings, self.settings)
        context = Context(self._course, self._scheduler.uploads.get(self._file), self._kept)
        return Result(finish(trained(s, context)).comparison(s), s, self._course)

    @traitlets.validate("settings")
    def _check(self, proposal: Any) -> State:
        return given_state(Settings, proposal["value"])

    def _hear(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        scheduler, replies, until = self._scheduler, [], perf_counter() + TURN_SECONDS
        if request := message.get("request"):
            if request["type"] == "ask" and request["channel"] != "idle":
                scheduler.kept[request["channel"]] = self._kept  # So `result` need not train again
            scheduler.receive(json.dumps(request), buffers[0] if buffers else None)
            return
        while perf_counter() < until and (text := scheduler.work(TURN_SECONDS)):
            turn = json.loads(text)
            if turn["reply"] and turn["reply"]["type"] == "need":  # The kernel has every file.
                scheduler.receive(json.dumps({"type": "resume", "id": turn["id"]}))
            elif turn["reply"]:
                replies.append(turn)
        self.send({"replies": replies, "more": bool(scheduler.tasks)})


def widget(
    data: object = None, *, config: str | PathLike[str] | None = None, **settings: object
) -> Widget:
    """Takes what `compare` takes."""
    course = course_of(config)
    state = given_state(Settings, opened(course, data, settings))
    if data is not None:
        source = source_of(data, read_settings(Settings, state))
        facts = source.facts._replace(
            file=source.facts.file if isinstance(data, str | PathLike) else "-"
        )
        datasets = {**course.datasets, GIVEN: facts}
        course = course._replace(datasets=datasets, tables={GIVEN: source.table})
        state = {n: text for n, text in state.items() if n not in OF_THE_FILE} | {"dataset": GIVEN}
    dataset_name(course, state.get("dataset") or Settings.dataset)
    state["hide"] = ",".join(
        filter(None, [state.get("hide"), "share"])
    )  # There is no site to link to.
    own = {
        f"status.{key}": course.words("status.kernel")
        for key in ("build", "cache", "live", "trained")
    }
    return Widget(course._replace(words=Words({**course.words.strings, **own})), state)
