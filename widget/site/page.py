"""One page in the making: its figures, and the results that it should carry."""

import json
from collections.abc import Sequence
from concurrent.futures import Future
from fnmatch import fnmatch
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from ..course.buttons import TryButton
from ..draw.sheet import written_out
from ..engine.course import Course
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.schema import schema_of
from ..engine.words import Words
from ..lab.exercises import Exercise, Question
from .asset_store import Asset
from .placed import Placed
from .results import Entry, Results

CORE_FILES, LAB_FILES = ("core", "course", "worker"), ("library", "lab", "lab-worker", "editor")
# The strings that JavaScript shows by itself
SCRIPT_STRINGS = ("status.", "file.", "share.", "learn.play", "learn.pause", "problem.image")


def script_strings(words: Words) -> dict[str, str]:
    return {key: text for key, text in words.strings.items() if key.startswith(SCRIPT_STRINGS)}


class Page:
    def __init__(self, course: Course, templates: Environment, results: Results) -> None:
        self.course, self.templates, self.results = course, templates, results
        self.figures: list[Placed] = []
        self.orders: list[Future[Entry]] = []
        self.steps: list[TryButton] = []
        self.questions: list[Question] = []
        self.exercises: dict[str, Exercise] = {}
        self.runs_code = False  # It has exercises, or sources that can be edited.

    def place(
        self, name: str, state: State, title: str = "", tries: Sequence[TryButton] = ()
    ) -> Markup:
        figure = find_figure(self.course, name)
        *_, drawing = self.results.order(name, state, now=True).result()
        title = title or self.course.words(figure.title or f"{name}.title")
        schema = schema_of(figure.settings, self.course.figure_modules)
        first = all(other.figure is not figure for other in self.figures)
        # One link serves the page, so it goes to the first figure that has each setting.
        taken = {n for other in self.figures if other.linked for n in other.schema} - {
            "theme",
            "figure",
        }
        placed = Placed(
            figure, schema, title, state, drawing, first and not taken & {*schema}, first, tries
        )
        self.figures.append(placed)
        self.orders += (self.results.order(name, s) for s in (state, *placed.moves()))
        return placed.render(self.templates)

    def offer(self, *steps: TryButton) -> None:
        self.steps += steps

    def prebuilt(self) -> bytes:
        """What `Results.preload` in static/js/figure/results.js reads."""
        for step in self.steps:  # A button keeps the look of the figure that it sets.
            placed = next(each for each in self.figures if each.figure.name == step.figure)
            looks = {
                n: text for n, text in placed.state.items() if placed.schema[n]["role"] == "page"
            }
            self.orders.append(self.results.order(step.figure, step.state | looks))
        entries = [order.result() for order in dict.fromkeys(self.orders)]
        kept = [entry for entry in entries if entry[2]["keep"]]
        return json.dumps(kept, separators=(",", ":")).encode()

    def may_need(self, file: str) -> bool:
        figures = [placed.figure for placed in self.figures]
        patterns = [p for f in figures for p in (self.course.packs[f.name], *f.files)]
        patterns += [*CORE_FILES] * bool(figures) + [*LAB_FILES] * self.runs_code
        return any(fnmatch(file, pattern) for pattern in patterns)

    def manifest(self, files: dict[str, Asset], pages: dict[str, str], id: str) -> dict[str, Any]:
        """`Manifest` in static/js/types.d.ts."""
        strings, lab = script_strings(self.course.words), None
        if self.questions or self.runs_code:
            strings |= {k: v for k, v in self.course.words.strings.items() if k.startswith("lab.")}
            css = [written_out(self.course.figure_css, dark) for dark in (False, True)]
            trial = self.templates.get_template("parts/trial.txt").render()
            lab = {"course": id} | ({"css": css, "trial": trial} if self.runs_code else {})
        return {
            "lab": lab,
            "files": files,
            "pages": pages,
            "schemas": {placed.figure.name: placed.schema for placed in self.figures},
            "strings": strings,
        }
