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
from .engine.figure import Context, Figure, finish
from .engine.messages import State
from .engine.registry import find_figure
from .engine.respond import last_reply
from .engine.scheduler import Scheduler
from .engine.schema import schema_of
from .engine.settings import Choice, given_state, read_settings
from .engine.words import InputError, Words
from .explorer.figure import COMPARE
from .explorer.result import Result, over_opening, source_of
from .explorer.runs import mapped_comparison, trained_run
from .explorer.settings import Settings
from .site.page import script_strings
from .site.placed import PlacedFigure
from .site.styles import style_sheet
from .site.templating import templates_for

TURN_SECONDS = 0.05  # The kernel gets no messages while it works, so it works in short turns.
PASSED_DATASET = "yours"  # The name under which the data that is passed in is offered


class FigureWidget(anywidget.AnyWidget):
    """A figure in a notebook's cell. `settings` follows the controls, and they follow it."""

    _esm = (STATIC / "notebook.js").read_text("utf-8")
    _page = traitlets.Dict().tag(sync=True)  # What `first_page` gives
    _file = traitlets.Unicode().tag(sync=True)  # The channel of a file that was dropped on it
    settings = traitlets.Dict().tag(sync=True)

    def __init__(self, figure: Figure[Any], state: State, context: Context) -> None:
        self._figure = figure
        self._course = context.course
        self._scheduler = Scheduler(context.course)
        self._kept = context.kept  # Holds the last run, so that it need not be trained again
        super().__init__(_page=first_page(figure, state, context), settings=state)
        self.on_msg(self._on_page_message)

    @traitlets.validate("settings")
    def _check_settings(self, proposal: Any) -> State:
        return given_state(self._figure.settings, proposal["value"])

    def _on_page_message(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        """Take a request from the page. A message without one asks for a turn of work."""
        if request := message.get("request"):
            self._queue_request(request, buffers[0] if buffers else None)
        else:
            replies = self._work_one_turn()
            self.send({"replies": replies, "more": bool(self._scheduler.tasks)})

    def _queue_request(self, request: dict[str, Any], upload: bytes | None) -> None:
        if request["type"] == "ask" and request["channel"] != "idle":
            self._scheduler.kept[request["channel"]] = self._kept
        self._scheduler.receive(json.dumps(request), upload)

    def _work_one_turn(self) -> list[dict[str, Any]]:
        """Let the scheduler work for a moment, and collect its replies for the page."""
        replies = []
        deadline = perf_counter() + TURN_SECONDS
        while perf_counter() < deadline:
            text = self._scheduler.work(TURN_SECONDS)
            if not text:
                break
            message = json.loads(text)
            if not message["reply"]:
                continue
            if message["reply"]["type"] == "need":  # The kernel already has every file.
                self._scheduler.receive(json.dumps({"type": "resume", "id": message["id"]}))
            else:
                replies.append(message)
        return replies


class Widget(FigureWidget):
    """The main widget in a notebook's cell, whose `result` also follows the controls."""

    def __init__(self, course: Course, state: State) -> None:
        context = Context(course)
        # Training here raises for a bad setting, where drawing would fall back to its default.
        finish(trained_run(read_settings(Settings, state), context))
        super().__init__(COMPARE, state, context)

    @property
    def result(self) -> Result:
        """The comparison that the controls ask for."""
        settings = read_settings(Settings, self.settings)
        context = Context(self._course, self._scheduler.uploads.get(self._file), self._kept)
        return Result(finish(mapped_comparison(settings, context)), settings, self._course)


def first_page(figure: Figure[Any], state: State, context: Context) -> dict[str, Any]:
    """All that the notebook's script needs to start: the first drawing, styles and strings."""
    course = context.course
    reply = last_reply(figure.name, state, context)
    if reply["type"] != "result":
        raise InputError("problem.figure", problem=reply.get("text"))
    if problems := reply["drawing"]["problems"]:
        raise InputError("problem.figure", problem=problems[0])
    schema = schema_of(figure.settings, course.figure_modules)
    title = course.words(figure.title or f"{figure.name}.title")
    placed = PlacedFigure(figure, schema, title, state, reply["drawing"])
    return {
        "html": str.__str__(placed.render(templates_for(course))),  # marimo takes no str subclass.
        "css": style_sheet(course, "widget", "layout"),
        "schemas": {figure.name: schema},
        "strings": script_strings(course.words),
    }


def widget(
    data: object = None,
    *,
    config: str | PathLike[str] | None = None,
    figure: str | None = None,
    **settings: object,
) -> FigureWidget:
    """Make the live widget, which takes what `compare` takes, or the figure of that name."""
    course = course_of(config)
    name = str(Choice(tuple(course.figure_modules)).read("figure", str(figure or COMPARE.name)))
    if name == COMPARE.name:
        return main_widget(course, data, settings)
    if data is not None:
        raise InputError("problem.figure_data", figure=name)
    chosen = find_figure(course, name)
    state = given_state(chosen.settings, settings)
    return FigureWidget(chosen, state, Context(with_kernel_status(course)))


def main_widget(course: Course, data: object, settings: dict[str, object]) -> Widget:
    state = given_state(Settings, over_opening(course, data, settings))
    if data is not None:
        course = with_passed_data(course, data, read_settings(Settings, state))
        # The file has been read, so the settings for reading it no longer apply.
        state = {name: text for name, text in state.items() if name not in OF_THE_FILE}
        state["dataset"] = PASSED_DATASET
    dataset_name(course, state.get("dataset") or Settings.dataset)  # It refuses an unknown name.
    hidden = state.get("hide")
    state["hide"] = f"{hidden},share" if hidden else "share"  # There is no site to link to.
    return Widget(with_kernel_status(course), state)


def with_passed_data(course: Course, data: object, settings: Settings) -> Course:
    """Read the data that was passed in, and add it to the course's data sets."""
    source = source_of(data, settings)
    facts = source.facts
    if not isinstance(data, str | PathLike):
        facts = facts._replace(file="-")  # It has no file, but an empty name would mean "shipped".
    return course._replace(
        datasets={**course.datasets, PASSED_DATASET: facts}, tables={PASSED_DATASET: source.table}
    )


def with_kernel_status(course: Course) -> Course:
    """Reword what says where the work is done, since a kernel may be on another machine."""
    strings = dict(course.words.strings)
    for source in ("build", "cache", "live", "trained"):
        strings[f"status.{source}"] = course.words("status.kernel")
    for key in ("file.help", "picture.help"):
        strings[key] = strings[f"{key}_kernel"]
    return course._replace(words=Words(strings))
