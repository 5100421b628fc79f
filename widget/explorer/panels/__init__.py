"""The code of the panels, one file each. ../parts.py declares when each one is offered."""

from collections.abc import Callable, Collection

from ...comparison.comparison import Kind
from ...comparison.learner import Slices
from ...comparison.run import Run
from ...engine.figure import Action
from ..panel import View
from ..parts import PANELS
from ..settings import Settings
from . import code, components, data, decode, edit, learn, rows, save, seeds, share, sweep

# Long work that a panel needs done before it is drawn
WORK: dict[str, Callable[[Run], Slices]] = {"seeds": seeds.work, "sweep": sweep.work}

# What adds each panel's markup to a drawing. "network" and "share" have only their templates.
DRAW: dict[str, Callable[[View], None]] = {
    "learn": learn.draw,
    "code": code.draw,
    "decode": decode.draw,
    "components": components.draw,
    "rows": rows.draw,
    "data": data.draw,
    "edit": edit.draw,
    "seeds": seeds.draw,
    "sweep": sweep.draw,
    "save": save.draw,
}

# What the page can ask for without changing a setting, by the name that its scripts use
ACTIONS: dict[str, Action[Settings]] = {
    "probe": learn.PROBE,
    "decode": decode.DECODE,
    "row": rows.INSPECT_ROW,
    "search": rows.FIND_ROWS,
    "download": save.DOWNLOAD,
    "share": share.SHARE,
}


def open_panels(settings: Settings, kind: Kind, methods: Collection[str]) -> list[str]:
    """The panels that the settings open, less those with nothing to show for this comparison."""
    names = []
    for name in settings.panels:
        panel = PANELS[name]
        if kind in panel.kinds and all(method in methods for method in panel.needs):
            names.append(name)
    return names
