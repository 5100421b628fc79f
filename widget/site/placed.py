"""One figure on a page. Its template asks it what to show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from ..course.buttons import TryButton
from ..engine.figure import Figure
from ..engine.messages import Drawn, State
from ..engine.schema import Schema, changed, listed
from ..engine.settings import Choice, Number, declared, to_text


@dataclass
class Placed:
    figure: Figure[Any]
    schema: Schema
    title: str
    state: State
    drawing: Drawn
    linked: bool = True  # The page's link holds its settings, so any part may come into view.
    first: bool = True  # Of its name on the page, so that the page's buttons set it
    tries: Sequence[TryButton] = ()

    def render(self, templates: Environment) -> Markup:
        template = templates.get_template(f"figures/{self.figure.name}.html")
        return Markup(template.render(self.figure.given, w=self))

    @cached_property
    def _hidden(self) -> list[str]:
        return list(self.figure.settings.hidden_parts(self.state))

    def offers(self, part: str) -> bool:
        """Whether the part is rendered at all."""
        return self.linked or part not in self._hidden or self.is_bare(part)

    def hidden(self, part: str, kinds: str = "") -> bool:
        return part in self._hidden or (bool(kinds) and self.drawing["kind"] not in kinds.split())

    def is_bare(self, part: str) -> bool:
        """Whether it is there only to hold parts that `show` names."""
        within = self.schema["hide"]["within"] if "hide" in self.schema else {}
        inside = (p for p, its in within.items() if part in its)
        return part in self._hidden and any(p not in self._hidden for p in inside)

    def slot(self, name: str) -> Markup:
        markup = self.drawing["slots"].get(name, "")
        # Where no row can be pointed at, the page is spared their places.
        return Markup(markup if self.offers("row") else re.sub("<g data-rows=.*?</g>", "", markup))

    def rule(self, name: str) -> Any:
        return declared(self.figure.settings)[name].rule

    def told(self, name: str, what: str, otherwise: object) -> str:
        return to_text(self.drawing["controls"].get(name, {}).get(what, otherwise))

    def value(self, name: str) -> str:
        return self.told(name, "value", self.state.get(name) or self.schema[name]["default"])

    def facts(self) -> dict[str, object]:
        """All of the drawing that the markup does not hold."""
        return {name: value for name, value in self.drawing.items() if name != "slots"}

    def moves(self) -> Iterator[State]:
        """Every state that one use of one visible control leads to."""
        named = [name for name in listed(self.state.get("show", "")) if name in self.schema]
        for name in dict.fromkeys([*self.figure.moves, *named]):
            for text in [] if self.hidden(name) else self._next_values(name):
                yield changed(self.schema, self.state, {name: text})

    def _next_values(self, name: str) -> list[str]:
        rule = self.rule(name)
        if name == "seed":
            return [str(int(self.value(name)) % int(rule.high) + 1)]
        if name == "panels":  # The sweep is long, and is for wide tables.
            now, panels = set(listed(self.value(name))), rule.options
            opened = [p for p in panels if p != "sweep" and not self.hidden(p)]
            return [",".join(p for p in panels if p in now ^ {one}) for one in opened]
        if isinstance(rule, Choice):
            return list(rule.options)
        shape = self.drawing["kind"] in ("shape", "")
        few = isinstance(rule, Number) and (rule.high - rule.low) / rule.step <= 40
        return list(map(to_text, rule.stops())) if shape and few else []
