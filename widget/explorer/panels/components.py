"""Components: which two to plot, their arrows, and every loading."""

from itertools import combinations

from ...comparison.comparison import CODED
from ...draw.markup import join, tag
from ..codes import axes_of
from ..components import all_loadings
from ..panel import Panel, View

OFFERED, MOST_OFFERED = 5, 10


def draw(view: View) -> None:
    c, words = view.c, view.words
    count = min(c.principal.components.shape[1], max(OFFERED, c.k), MOST_OFFERED)
    chosen = tuple(j + 1 for j in axes_of(c, view.s))
    pairs = [(1,)] * (c.k == 1) + [*combinations(range(1, count + 1), 2), chosen]
    options = (
        tag(
            "option",
            words("wide.pair", first=pair[0], second=pair[1]) if pair[1:] else "1",
            value=",".join(map(str, pair)) if pair[1:] else "",
            selected="" if pair == chosen else None,
        )
        for pair in dict.fromkeys(pairs)
    )
    view.drawing.slots |= {"pairs": join(options), "weights": all_loadings(c, words)}


PANEL = Panel("components", CODED, draw=draw, parts=("axes", "arrows"), needs=("pca",))
