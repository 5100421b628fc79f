"""The main widget's parts and panels, by the names that `show`, `hide` and `panels` take.

A part is anything that can be hidden: a method, a control, an output or a panel. This file only
declares them, so that the settings can be built from it. The panels' code is in panels/.
"""

from collections.abc import Collection
from typing import NamedTuple

from ..comparison.comparison import DRAWN_BY_CODES, IN_PLANE, OF_TABLES, Kind
from ..comparison.methods import SHIPPED

METHODS = tuple(method.name for method in SHIPPED)
CONTROLS = ("curvature", "noise", "layers", "errors", "fresh", "seed", "reset")
OUTPUTS = ("plot", "legend", "table", "verdict", "details", "source", "tries", "row", "suggestions")


class Panel(NamedTuple):
    """A section of the widget that opens on request. Its template is panels/NAME.html."""

    name: str
    kinds: tuple[Kind, ...] = tuple(Kind)  # The kinds of comparison for which it is offered
    parts: tuple[str, ...] = ()  # Its controls that can be hidden
    needs: tuple[str, ...] = ()  # The methods without which it has nothing to show


# In the order of their buttons
PANELS = {
    panel.name: panel
    for panel in (
        Panel("learn", parts=("step",), needs=("autoencoder",)),
        Panel("code", IN_PLANE, parts=("walk",)),
        Panel("decode", (Kind.PICTURES,)),
        Panel("components", DRAWN_BY_CODES, parts=("axes", "arrows"), needs=("pca",)),
        Panel("rows", OF_TABLES),
        Panel(
            "data",
            parts=(
                "dataset",
                "file",
                "reading",
                "columns",
                "label",
                "log",
                "gaps",
                "k",
                "scale",
                "holdout",
                "yunit",
            ),
        ),
        Panel("edit", (Kind.SHAPE,), parts=("point",)),
        Panel(
            "network",
            parts=(
                "units",
                "depth",
                "rate",
                "steps",
                "points",
                "netseed",
                "corrupt",
                "beta",
                "gamma",
                "perplexity",
            ),
            needs=("autoencoder",),
        ),
        Panel("seeds", IN_PLANE, needs=("autoencoder",)),
        Panel("sweep", (Kind.SOLID, *DRAWN_BY_CODES)),
        Panel("save"),
        Panel("share"),
    )
}
# The controls that are empty, or do nothing, unless their panel is drawn
DRAWN_CONTROLS = ("reading", "columns", "label", "gaps", "axes", "walk", "point")


def panels_for_controls(shown: Collection[str]) -> set[str]:
    """The panels that must be drawn for these parts to work, though they stay out of view."""
    controls = set(shown).intersection(DRAWN_CONTROLS)
    return {panel.name for panel in PANELS.values() if controls.intersection(panel.parts)}


def parts_with_parents() -> dict[str, list[str]]:
    """Map every part to its parents: the parts that hold it, and the methods that it needs."""
    parents: dict[str, list[str]] = {name: [] for name in (*METHODS, *CONTROLS, *OUTPUTS)}
    parents |= {
        "layers": ["autoencoder"],
        "scree": ["details", "components", "pca"],
        "loadings": ["details", "components", "pca"],
        "notes": ["details"],
        "codes": ["plot"],
        "turn": ["plot"],
        "tilt": ["plot"],
    }
    for panel in PANELS.values():
        parents[panel.name] = list(panel.needs)
        for part in panel.parts:
            parents[part] = [panel.name, *panel.needs]
    return parents


PARTS = parts_with_parents()


def is_hidden(part: str, hide: Collection[str], show: Collection[str]) -> bool:
    """Whether `hide` names the part or a parent of it, or `show` leaves them out.

    Methods and the other parts are two lists within `show`, and an empty one hides nothing.
    static/js/figure/settings.js does the same, and a test holds both to the same cases.
    """
    family = [part, *PARTS[part]]
    if any(name in hide for name in family):
        return True
    shown_methods = [name for name in show if name in METHODS]
    needed_methods = [name for name in family if name in METHODS]
    if shown_methods and any(method not in shown_methods for method in needed_methods):
        return True
    shown_parts = [name for name in show if name in PARTS and name not in METHODS]
    if part in METHODS or not shown_parts:
        return False
    return not any(name in shown_parts for name in family)
