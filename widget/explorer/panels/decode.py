"""The "decode" panel: the picture that each decoder gives at one code, and all over its plot."""

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ...comparison.comparison import Comparison
from ...draw.markup import captioned, tag
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ...engine.words import Words
from ..code_plots import CodePlane
from ..panel import View
from ..pictures import strip
from ..runs import trained_comparison
from ..settings import Settings

GRID = 9  # Pictures each way. It is odd, so that one lies at the centre.


def draw(view: View) -> None:
    """Decode the centre of each method's plot, and a grid that covers it."""
    centre = np.array([[0.5, 0.5]])
    steps = (np.arange(GRID) + 0.5) / GRID
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    view.drawing.slots |= {
        "decoded": decoded_pictures(view.comparison, view.settings, centre, view.words),
        "atlas": decoded_pictures(view.comparison, view.settings, grid, view.words, GRID),
    }


def decode(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Decode one place, given as shares of the way `across` and `up` the plots."""
    comparison = yield from trained_comparison(settings, context)
    shares = np.array([[float(values["across"]), 1 - float(values["up"])]])
    pictures = ""
    if comparison.data.pixels:
        pictures = decoded_pictures(comparison, settings, shares, context.course.words)
    return {"type": "answer", "slots": {"decoded": pictures}}


def decoded_pictures(
    comparison: Comparison, settings: Settings, shares: Array, words: Words, per_line: int = 1
) -> Markup:
    """Each method's pictures for the places at these shares of the way across and down its plot."""
    data = comparison.data
    figures = []
    for method in comparison.fits:
        rows = data.to_original_units(CodePlane(comparison, settings, method).decode(shares))
        figures.append(captioned(words(f"method.{method}"), strip(data, rows, words, per_line)))
    return tag("div", *figures, class_="tiles" if per_line == 1 else "halves")


DECODE = Action(decode, [{"across": "0", "up": "0"}])
