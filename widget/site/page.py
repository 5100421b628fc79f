"""One page in the making: its figures, and the results that it should carry."""

import json
from concurrent.futures import Future
from fnmatch import fnmatch
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from ..engine.course import Course
from ..engine.messages import State
from ..engine.registry import find_figure, pack_of
from ..engine.schema import schema_of
from .placed import Placed
from .results import Entry, Results
from .shelf import Asset
from .tries import Try

# The strings that JavaScript shows by itself
SCRIPT_STRINGS = ("status.", "file.", "share.", "learn.play", "learn.pause", "problem.image")


class Page:
    def __init__(self, course: Course, templates: Environment, results: Results) -> None:
        self.course, self.templates, self.results = course, templates, results
        self.figures: list[Placed] = []
        self.orders: list[Future[Entry]] = []

    def place(self, name: str, state: State, title: str = "", **options: Any) -> Markup:
        figure = find_figure(self.course, name)
        *_, drawing = self.results.order(name, state, now=True).result()
        title = title or self.course.words(figure.title or f"{name}.title")
        schema = schema_of(figure.settings, self.course.homes)
        self.figures.append(placed := Placed(figure, schema, title, state, drawing, **options))
        self.orders += (self.results.order(name, s) for s in (state, *placed.moves()))
        template = self.templates.get_template(f"figures/{name}.html")
        return Markup(template.render(figure.given, w=placed))

    def offer(self, *steps: Try) -> None:
        self.orders += (self.results.order("compare", t.state) for t in steps if t.prebuilt)

    def prebuilt(self) -> bytes:
        """What `Results.preload` in static/js/figure/results.js reads."""
        entries = [order.result() for order in dict.fromkeys(self.orders)]
        kept = [entry for entry in entries if entry[2]["keep"]]
        return json.dumps(kept, separators=(",", ":")).encode()

    def may_need(self, file: str) -> bool:
        figures = [placed.figure for placed in self.figures]
        patterns = [p for f in figures for p in (pack_of(self.course, f.name), *f.files)]
        return any(fnmatch(file, pattern) for pattern in patterns)

    def manifest(self, files: dict[str, Asset], pages: dict[str, str]) -> dict[str, Any]:
        """`Manifest` in static/js/types.d.ts."""
        strings = self.course.words.strings
        return {
            "files": files,
            "pages": pages,
            "schemas": {placed.figure.name: placed.schema for placed in self.figures},
            "strings": {k: text for k, text in strings.items() if k.startswith(SCRIPT_STRINGS)},
        }
