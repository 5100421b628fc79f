"""More than two columns: the plots of each method's codes, and the details of PCA's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..comparison.comparison import IN_SPACE, Comparison
from ..draw.chart import Chart
from ..draw.legend import Key, legend
from ..draw.markup import captioned, tag
from ..engine.words import Words
from .codes import code_charts
from .components import loadings, scree
from .pictures import pictures
from .solid import solid_chart

if TYPE_CHECKING:
    from .settings import Settings


def wide_charts(
    c: Comparison, s: "Settings", words: Words, waiting: Sequence[str] = ()
) -> tuple[list[Chart], list[Key]]:
    charts, keys = code_charts(c, s, words, waiting)
    if c.kind not in IN_SPACE:
        return charts, [*keys, Key("", words("wide.marks"))]
    solid, lines = solid_chart(c, s, words)
    return [solid, *charts], lines + keys


def wide_slots(
    c: Comparison, s: "Settings", words: Words, waiting: Sequence[str] = ()
) -> dict[str, Markup]:
    charts, keys = wide_charts(c, s, words, waiting)
    slots, drawn = {"legend": legend(keys)}, [chart.html() for chart in charts]
    if c.kind in IN_SPACE:
        slots["plot"] = drawn.pop(0)
    slots["codes" if c.kind in IN_SPACE else "plot"] = tag("div", *drawn, class_="pair")
    if c.data.pixels:
        slots["pictures"] = pictures(c, words)
    if "pca" in c.fits and (c.data.source or c.kind not in IN_SPACE):
        caption, bars = scree(c, words)
        slots["scree"] = captioned(caption, bars.html())
        slots["loadings"] = Markup() if c.data.pixels else loadings(c, words)
    return slots
