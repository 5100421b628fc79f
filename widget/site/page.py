"""One page in the making: its figures, and the results that it should carry."""

import json
from concurrent.futures import Future
from typing import Any

from jinja2 import Environment

from ..comparison.settings import OF_THE_TABLE
from ..draw.markup import Html
from ..rules import Choice, write
from .figures import Entry, Placed, Results, State, settings_of
from .tries import Try

# The strings that JavaScript shows by itself
SCRIPT_STRINGS = ("status.", "file.", "share.", "learn.play", "learn.pause", "problem.image")


class Page:
    def __init__(self, templates: Environment, results: Results) -> None:
        self.templates, self.results = templates, results
        self.figures: list[Placed] = []
        self.orders: list[Future[Entry]] = []

    def place(self, figure: str, title: str, state: State, **options: Any) -> Html:
        *_, drawing = self.results.order(figure, state, now=True).result()
        self.figures.append(placed := Placed(figure, title, state, drawing, **options))
        self.orders += (self.results.order(figure, s) for s in (state, *placed.moves()))
        template = "parts/compare.html" if figure == "compare" else "parts/svd.html"
        return Html(self.templates.get_template(template).render(w=placed))

    def offer(self, *steps: Try) -> None:
        self.orders += (self.results.order("compare", t.state) for t in steps if t.prebuilt)

    def prebuilt(self) -> bytes:
        """What `Results.preload` in static/js/results.js reads."""
        entries = [order.result() for order in dict.fromkeys(self.orders)]
        kept = [entry for entry in entries if entry[2].keep]
        return json.dumps(kept, default=vars, separators=(",", ":")).encode()

    def manifest(self, files: dict[str, Any], strings: dict[str, str]) -> dict[str, Any]:
        """`Manifest` in static/js/types.d.ts."""
        return {
            "files": files,
            "schemas": {placed.figure: schema(placed.figure) for placed in self.figures},
            "strings": {k: text for k, text in strings.items() if k.startswith(SCRIPT_STRINGS)},
        }


def schema(figure: str) -> dict[str, Any]:
    return {
        name: {"default": write(default), "role": role, "clears": clears}
        | ({"private": True} if name in OF_THE_TABLE else {})
        | ({"options": rule.options} if role == "page" and isinstance(rule, Choice) else {})
        for name, (default, rule, role, clears) in settings_of(figure).items()
    }
