"""The "data" panel: choosing a shape, a shipped table or a file, and how a table is read."""

from ..panel import View
from ..table_controls import table_slots


def draw(view: View) -> None:
    """Fill the controls that depend on the table. A shape has none."""
    source = view.comparison.data.source
    if source is None:
        return
    # They are slow to make for a long table, and the same in every preview of one request.
    drawn_for, slots = view.run.studies.get("data", (None, {}))
    if drawn_for != view.settings:
        slots = table_slots(source, view.settings, view.words)
        view.run.studies["data"] = view.settings, slots
    view.drawing.slots |= slots
