"""A "Try it" button, which sets a figure and says what to look for."""

import json
from typing import NamedTuple

from markupsafe import Markup

from ..draw.markup import tag


class TryButton(NamedTuple):
    """A button's label, its note on what to look for, and the settings that it applies."""

    title: str
    look: str
    state: dict[str, str]
    figure: str = "compare"  # The kind of figure that it sets
    id: str = ""  # That figure's ID. With none, it sets the page's first figure of the kind.

    def button(self, hook: str = "data_try") -> Markup:
        """Return the button's markup. `hook` is the attribute by which scripts find it."""
        attributes = {hook: "", "data_settings": json.dumps(self.state), "data_look": self.look}
        target = self.id or self.figure
        return tag("button", self.title, type="button", data_sets=target, **attributes)
