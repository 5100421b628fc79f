"""A "Try it" step: a button that sets the widget and says what to look for."""

import json
from typing import NamedTuple

from markupsafe import Markup

from ..draw.markup import tag


class TryButton(NamedTuple):
    title: str
    look: str
    state: dict[str, str]
    figure: str = "compare"  # It sets the page's first figure of this name.

    def button(self, hook: str = "data_try") -> Markup:
        told = {hook: "", "data_settings": json.dumps(self.state), "data_look": self.look}
        return tag("button", self.title, type="button", data_sets=self.figure, **told)
