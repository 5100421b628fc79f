"""The "components" panel: which two components to plot, their arrows, and every loading."""

from itertools import combinations

from markupsafe import Markup

from ...comparison.comparison import Comparison
from ...draw.markup import join
from ...engine.words import Words
from ..code_plots import plotted_axes
from ..column_controls import option
from ..components import all_loadings
from ..panel import View

# The menu pairs the first k components, within these limits. Ten already make 45 pairs.
FEWEST_OFFERED = 5
MOST_OFFERED = 10


def draw(view: View) -> None:
    """Fill the menu of pairs and the table of loadings."""
    comparison, words = view.comparison, view.words
    chosen = tuple(j + 1 for j in plotted_axes(comparison, view.settings))
    options = [
        axes_option(axes, axes == chosen, words) for axes in offered_axes(comparison, chosen)
    ]
    view.drawing.slots |= {"pairs": join(options), "weights": all_loadings(comparison, words)}


def offered_axes(comparison: Comparison, chosen: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The pairs to offer, counted from 1. With k = 1, the one component alone comes first."""
    available = comparison.principal.components.shape[1]
    count = min(available, max(FEWEST_OFFERED, comparison.k), MOST_OFFERED)
    offered: list[tuple[int, ...]] = [(1,)] if comparison.k == 1 else []
    offered += combinations(range(1, count + 1), 2)
    if chosen not in offered:
        offered.append(chosen)
    return offered


def axes_option(axes: tuple[int, ...], selected: bool, words: Words) -> Markup:
    if len(axes) == 1:
        return option("", "1", selected)
    first, second = axes
    return option(f"{first},{second}", words("wide.pair", first=first, second=second), selected)
