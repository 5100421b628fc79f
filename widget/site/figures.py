"""Figures drawn at build time: the first picture of each, and the results one move away."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any

from ..course import Course
from ..draw.markup import Html
from ..engine import answer, find_figure
from ..figure import Drawing, Session
from ..rules import Choice, Declared, Number, declared, write
from .errors import BuildError

State = dict[str, str]
Entry = tuple[str, State, Drawing]  # A figure, its settings and their result

# The controls that each figure shows when it opens
MOVES = {
    "compare": ("curvature", "noise", "layers", "errors", "fresh", "seed", "panels"),
    "routes": ("offset",),
    "table": ("keep",),
}


def settings_of(figure: str) -> dict[str, Declared]:
    return declared(find_figure(figure).settings)


class Results:
    """What goes into the browser's cache. It is made by the engine that the browser runs."""

    def __init__(self, course: Course, pool: Executor) -> None:
        self._course, self._pool = course, pool
        self._ordered: dict[str, Future[Entry]] = {}

    def order(self, figure: str, state: Mapping[str, str], now: bool = False) -> Future[Entry]:
        """Unless it is wanted now, another core draws it while this one gets on with the pages."""
        rules = settings_of(figure)
        essence = {
            name: text
            for name, text in sorted(state.items())
            if text not in ("", write(rules[name].default)) and rules[name].role != "page"
        }
        key = repr((figure, essence))
        if key in self._ordered:
            return self._ordered[key]
        if now:
            order: Future[Entry] = Future()
            order.set_result(draw_entry(self._course, figure, essence))
        else:
            order = self._pool.submit(draw_entry, self._course, figure, essence)
        self._ordered[key] = order
        return order


def draw_entry(course: Course, figure: str, state: State) -> Entry:
    last = answer(figure, state, Session(course))
    if "error" in last or last["result"]["problems"]:
        raise BuildError(last.get("error") or last["result"]["problems"][0])
    # A timing would make two builds differ.
    return figure, state, Drawing(**last["result"] | {"train_ms": None})


@dataclass
class Placed:
    """One figure on a page. The templates ask it what to show."""

    figure: str
    title: str
    state: State
    drawing: Drawing
    only: tuple[str, ...] = ()  # If given, no other control or panel is rendered.
    id: str = ""

    @property
    def linked(self) -> bool:
        return not self.only

    def offers(self, part: str) -> bool:
        return not self.only or part in self.only

    def hidden(self, part: str) -> bool:
        return part in self.state.get("hide", "").split(",")

    def slot(self, name: str) -> Html:
        return Html(self.drawing.slots.get(name, ""))

    def rule(self, name: str) -> Any:
        return settings_of(self.figure)[name].rule

    def told(self, name: str, what: str, otherwise: object) -> str:
        return write(self.drawing.controls.get(name, {}).get(what, otherwise))

    def value(self, name: str) -> str:
        default = settings_of(self.figure)[name].default
        return self.told(name, "value", self.state.get(name) or default)

    def moves(self) -> Iterator[State]:
        """Every state that one use of one visible control leads to."""
        rules = settings_of(self.figure)
        names = [n for n in self.only if n in rules] if self.only else MOVES.get(self.figure, ())
        for name in names:
            cleared = (*rules[name].clears, "step") if rules[name].role == "fit" else ()
            rest = {n: text for n, text in self.state.items() if n not in cleared}
            if not self.hidden(name):
                yield from (rest | {name: text} for text in self._next_values(name))

    def _next_values(self, name: str) -> list[str]:
        rule = self.rule(name)
        if name == "seed":
            return [str(int(self.value(name)) % int(rule.high) + 1)]
        if name == "panels":
            # Sharing needs the site's address, and the sweep is long and for wide tables.
            now, panels = set(self.value(name).split(",")), rule.options
            opened = [p for p in panels if p not in ("share", "sweep") and not self.hidden(p)]
            return [",".join(p for p in panels if p in now ^ {one}) for one in opened]
        if isinstance(rule, Choice):
            return list(rule.options)
        shape = self.drawing.kind in ("shape", "")
        few = isinstance(rule, Number) and (rule.high - rule.low) / rule.step <= 30
        return list(map(write, rule.stops())) if shape and few else []
