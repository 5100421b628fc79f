"""What is shown for more than two columns: the plots, and the details of PCA's components."""

from collections.abc import Sequence

from markupsafe import Markup

from ..comparison.comparison import IN_SPACE, Comparison, Kind
from ..draw.chart import Chart
from ..draw.legend import Key, legend
from ..draw.markup import captioned, tag
from ..engine.words import Words
from .code_plots import code_charts
from .components import loadings, scree
from .pictures import pictures
from .plot_3d import chart_3d
from .settings import Settings


def wide_charts(
    comparison: Comparison, settings: Settings, words: Words, in_training: Sequence[str] = ()
) -> tuple[list[Chart], list[Key]]:
    """The plots and their keys: first the one in three dimensions, if any, and then the codes."""
    charts, keys = code_charts(comparison, settings, words, in_training)
    if comparison.kind not in IN_SPACE:
        return charts, [*keys, Key("", words("wide.marks"))]
    main_chart, main_keys = chart_3d(comparison, settings, words)
    return [main_chart, *charts], main_keys + keys


def wide_slots(
    comparison: Comparison, settings: Settings, words: Words, in_training: Sequence[str] = ()
) -> dict[str, Markup]:
    """The markup of the plots, their legend and the details, by slot."""
    charts, keys = wide_charts(comparison, settings, words, in_training)
    plots = [chart.html() for chart in charts]
    classes = "pair with-map" if settings.perplexity else "pair"
    slots = {"legend": legend(keys)}
    if comparison.kind in IN_SPACE:
        slots["plot"] = plots[0]
        slots["codes"] = tag("div", *plots[1:], class_=classes)
    else:
        slots["plot"] = tag("div", *plots, class_=classes)

    are_pictures = comparison.data.pixels is not None
    if are_pictures:
        slots["pictures"] = pictures(comparison, words)
    if "pca" in comparison.fits and comparison.kind is not Kind.SOLID:
        caption, bars = scree(comparison, words)
        slots["scree"] = captioned(caption, bars.html())
        # The loadings of pictures are shown as pictures, above.
        slots["loadings"] = Markup() if are_pictures else loadings(comparison, words)
    return slots
