"""Download: the figure, the points, the weights, and a program that repeats the result."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...draw.markup import join
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ..exports import figure_svg, loadings_csv, points_csv, weights
from ..panel import Panel, View
from ..prepare import trained
from ..program import program

if TYPE_CHECKING:
    from ..settings import Settings

FORMATS = ("svg", "csv", "json", "py", "loadings")


def draw(view: View) -> None:
    view.drawing.slots["program"] = join([program(view.c, view.s, view.course, most_rows=3)])


def download(s: "Settings", values: State, context: Context) -> Work[Answer]:
    c = (yield from trained(s, context)).comparison(s)
    files: dict[str, tuple[str, Callable[[], str]]] = {
        "svg": ("figure.svg", lambda: figure_svg(c, s, context.course)),
        "csv": ("points.csv", lambda: "\ufeff" + points_csv(c)),  # Excel needs the mark for UTF-8.
        "loadings": ("loadings.csv", lambda: "\ufeff" + loadings_csv(c)),
        "json": ("weights.json", lambda: json.dumps(weights(c), indent=1)),
        "py": ("repeat.py", lambda: program(c, s, context.course)),
    }
    name, write = files[values["format"]]
    return {"type": "answer", "download": {"name": name, "text": write()}}


DOWNLOAD = Action(download, [{"format": kind} for kind in FORMATS])
PANEL = Panel("save", draw=draw, actions={"download": DOWNLOAD})
