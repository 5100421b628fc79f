"""The states that are one use of a control away from a figure's first.

A page carries their drawings, so that it answers before Python has loaded.
"""

from collections.abc import Iterator

from ..engine.messages import State
from ..engine.schema import changed, listed
from ..engine.settings import Choice, Number, to_text
from .placed import PlacedFigure

MOST_SLIDER_STEPS = 40  # Each stop is a drawing to download, so a finer slider waits for Python.
QUICK_KINDS = ("shape", "")  # Drawings of a flat shape, or of a figure with only one layout


def neighbouring_states(placed: PlacedFigure) -> Iterator[State]:
    """Yield every state that one use of one visible control leads to."""
    shown = [name for name in listed(placed.state.get("show", "")) if name in placed.schema]
    for name in dict.fromkeys([*placed.figure.moves, *shown]):
        if placed.hidden(name):
            continue
        for text in next_values(placed, name):
            yield changed(placed.schema, placed.state, {name: text})


def next_values(placed: PlacedFigure, name: str) -> list[str]:
    """Return the values that one use of a control can give its setting."""
    rule = placed.rule(name)
    if name == "seed":  # Its button counts up, and then starts again at 1.
        return [str(int(placed.value(name)) % int(rule.high) + 1)]
    if name == "panels":
        return with_each_panel_toggled(placed)
    if isinstance(rule, Choice):
        return list(rule.options)
    if isinstance(rule, Number) and placed.drawing["kind"] in QUICK_KINDS:
        steps = (rule.high - rule.low) / rule.step
        if steps <= MOST_SLIDER_STEPS:
            return [to_text(stop) for stop in rule.stops()]
    return []


def with_each_panel_toggled(placed: PlacedFigure) -> list[str]:
    """Return the values of `panels` after opening or closing any one panel."""
    panels = placed.rule("panels").options
    open_now = set(listed(placed.value("panels")))
    values = []
    for toggled in panels:
        if toggled == "sweep" or placed.hidden(toggled):  # The sweep is long, and for wide tables.
            continue
        open_next = open_now.symmetric_difference([toggled])
        values.append(",".join(panel for panel in panels if panel in open_next))
    return values
