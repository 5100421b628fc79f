"""Other data: the shapes, the shipped tables and the reader's own."""

from ..panel import Panel, View
from ..reading import table_slots


def draw(view: View) -> None:
    if source := view.c.data.source:
        view.drawing.slots |= table_slots(source, view.s, view.words)


PARTS = ("dataset", "file", "reading", "columns", "label", "log", "k", "scale", "holdout", "yunit")
PANEL = Panel("data", draw=draw, parts=PARTS)
