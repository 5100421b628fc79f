"""The "save" panel: downloads of the figure, the numbers, and a program that repeats them."""

import json
from collections.abc import Callable

from ...draw.markup import join
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ..exports import figure_svg, loadings_csv, points_csv
from ..panel import View
from ..python_export import program
from ..runs import mapped_comparison
from ..settings import Settings
from ..weights_export import weights

FORMATS = ("svg", "csv", "json", "py", "loadings")
PREVIEW_ROWS = 3  # Enough to show how the data is written into the program
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read a CSV file as UTF-8.


def draw(view: View) -> None:
    """Show a preview of the program."""
    preview = program(view.comparison, view.settings, view.course, most_rows=PREVIEW_ROWS)
    view.drawing.slots["program"] = join([preview])


def download(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Write the file of the `format` that is asked for."""
    comparison = yield from mapped_comparison(settings, context)
    files: dict[str, tuple[str, Callable[[], str]]] = {
        "svg": ("figure.svg", lambda: figure_svg(comparison, settings, context.course)),
        "csv": ("points.csv", lambda: BYTE_ORDER_MARK + points_csv(comparison)),
        "loadings": ("loadings.csv", lambda: BYTE_ORDER_MARK + loadings_csv(comparison)),
        "json": ("weights.json", lambda: json.dumps(weights(comparison), indent=1)),
        "py": ("repeat.py", lambda: program(comparison, settings, context.course)),
    }
    name, write = files[values["format"]]
    return {"type": "answer", "download": {"name": name, "text": write()}}


DOWNLOAD = Action(download, [{"format": name} for name in FORMATS])
