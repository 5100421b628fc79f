"""One figure on a page, and what its template may ask about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from ..course.buttons import TryButton
from ..engine.figure import Figure
from ..engine.messages import Drawn, State
from ..engine.schema import Schema
from ..engine.settings import declared, to_text


@dataclass
class PlacedFigure:
    """A figure with its first settings and drawing. Its template knows it as `w`."""

    figure: Figure[Any]
    schema: Schema
    title: str
    state: State
    drawing: Drawn
    linked: bool = True  # The page's link holds its settings, so any part may come into view.
    first: bool = True  # Of its name on the page, so that the page's buttons set it
    tries: Sequence[TryButton] = ()
    id: str = ""  # The lesson's name for it, by which buttons and links can reach it

    def render(self, templates: Environment) -> Markup:
        template = templates.get_template(f"figures/{self.figure.name}.html")
        return Markup(template.render(self.figure.given, w=self))

    @cached_property
    def _hidden_parts(self) -> list[str]:
        return list(self.figure.settings.hidden_parts(self.state))

    def offers(self, part: str) -> bool:
        """Tell whether a part is in the markup at all, be it in view or not."""
        return self.linked or part not in self._hidden_parts or self.is_bare(part)

    def hidden(self, part: str, kinds: str = "") -> bool:
        """Tell whether a part starts out of view. `kinds` lists the only layouts that have it."""
        if part in self._hidden_parts:
            return True
        return bool(kinds) and self.drawing["kind"] not in kinds.split()

    def is_bare(self, part: str) -> bool:
        """Tell whether a hidden part is there only to hold parts that `show` names."""
        if part not in self._hidden_parts or "hide" not in self.schema:
            return False
        containers_of = self.schema["hide"]["within"]
        contents = [inner for inner, containers in containers_of.items() if part in containers]
        return any(inner not in self._hidden_parts for inner in contents)

    def slot(self, name: str) -> Markup:
        """Return the first drawing's markup for a slot."""
        markup = self.drawing["slots"].get(name, "")
        if not self.offers("row"):  # No row can be pointed at, so the page is spared their places.
            markup = re.sub("<g data-rows=.*?</g>", "", markup)
        return Markup(markup)

    def rule(self, name: str) -> Any:
        """Return the rule for a setting's values, such as a `Number` with its range."""
        return declared(self.figure.settings)[name].rule

    def control_field(self, name: str, field: str, default: object) -> str:
        """Return a field of a control, such as "max", as the drawing gives it or by default."""
        return to_text(self.drawing["controls"].get(name, {}).get(field, default))

    def value(self, name: str) -> str:
        """Return the value that a setting's control first shows."""
        return self.control_field(
            name, "value", self.state.get(name) or self.schema[name]["default"]
        )

    def drawing_without_slots(self) -> dict[str, object]:
        """Return all of the drawing that the markup does not hold."""
        return {name: value for name, value in self.drawing.items() if name != "slots"}
