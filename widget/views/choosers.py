"""The controls that depend on the table: its columns and its label."""

from ..comparison.data import Data
from ..draw.markup import Html, join, tag
from ..tables.selection import can_label, quote
from ..words import Words, shorten


def chooser_slots(data: Data, words: Words) -> dict[str, str]:
    if data.source is None or data.selection is None:
        return {}
    columns, chosen = data.source.table.columns, set(data.selection.columns)

    def box(j: int, name: str) -> Html:
        on = "" if j in chosen else None
        tick = tag(
            "input",
            type="checkbox",
            name="columns",
            value=quote(name),
            checked=on,
            data_key=f"column-{j}",
        )
        return tag("label", tick, shorten(name))

    def option(j: int | None, value: str, text: str) -> Html:
        return tag("option", text, value=value, selected="" if j == label else None)

    label = data.selection.label
    boxes = (box(j, c.name) for j, c in enumerate(columns) if c.numbers is not None)
    labels = (
        option(j, c.name, shorten(c.name))
        for j, c in enumerate(columns)
        if j == label or can_label(c)
    )
    return {
        "columns": join(boxes),
        "labels": join([option(None, "none", words("option.label.none")), *labels]),
    }
