"""The "data" panel: choosing a shape, a shipped table or a file, and how a table is read."""

from ..panel import View
from ..table_controls import table_slots


def draw(view: View) -> None:
    """Fill the controls that depend on the table. A shape has none."""
    if source := view.comparison.data.source:
        view.drawing.slots |= table_slots(source, view.settings, view.words)
