"""Explore the code: what each decoder draws at one place in its plot, and all over it."""

from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ...comparison.comparison import Comparison, Kind
from ...draw.markup import captioned, tag
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ...engine.words import Words
from ..codes import CodePlane
from ..panel import Panel, View
from ..pictures import strip
from ..prepare import trained

if TYPE_CHECKING:
    from ..settings import Settings

GRID = 9


def decoded(c: Comparison, s: "Settings", shares: Array, words: Words, across: int) -> Markup:
    figures = [
        captioned(
            words(f"method.{method}"),
            strip(c.data, c.data.to_own(CodePlane(c, s, method).decode(shares)), words, across),
        )
        for method in c.fits
    ]
    return tag("div", *figures, class_="tiles" if across == 1 else "halves")


def draw(view: View) -> None:
    stops = (np.arange(GRID) + 0.5) / GRID
    grid = np.stack(np.meshgrid(stops, stops), axis=-1).reshape(-1, 2)
    view.drawing.slots |= {
        "decoded": decoded(view.c, view.s, np.array([[0.5, 0.5]]), view.words, 1),
        "atlas": decoded(view.c, view.s, grid, view.words, GRID),
    }


def decode(s: "Settings", values: State, context: Context) -> Work[Answer]:
    c = (yield from trained(s, context)).comparison(s)
    place = np.array([[float(values["across"]), 1 - float(values["up"])]])
    pictures = decoded(c, s, place, context.course.words, 1) if c.data.pixels else ""
    return {"type": "answer", "slots": {"decoded": pictures}}


DECODE = Action(decode, [{"across": "0", "up": "0"}])
PANEL = Panel("decode", (Kind.PICTURES,), draw=draw, actions={"decode": DECODE})
