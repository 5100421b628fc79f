"""Charts and their legend as one SVG file that needs nothing else."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from .chart import SIZES, Chart
from .legend import Key
from .markup import tag

COLOUR = r"(--[\w-]+): light-dark\((#\w+), (#\w+)\);"  # A CSS variable, and its two values
LEFT, TOP, BOTTOM, RIGHT = 52, 28, 44, 16  # The margins around a chart, for its ticks and titles
LINE = 20  # The height of one key of the legend
FOOT = 8  # The margin under the legend


def sheet(charts: Sequence[Chart], keys: Sequence[Key], css: str) -> Markup:
    """An SVG document with the charts side by side, and the legend under them."""
    parts = []
    x = y = 0
    for chart in charts:
        width, height = SIZES[chart.form]
        box = {"x": x + LEFT, "y": TOP, "width": width, "height": height}
        parts.append(tag("svg", chart.body, overflow="visible", **box))
        x += LEFT + width + RIGHT
        y = max(y, TOP + height + BOTTOM)
    for key in keys:
        text = tag("text", key.text, x=30, y=10, class_="title")
        parts.append(tag("g", key.swatch(), text, transform=f"translate({LEFT} {y})"))
        y += LINE
    y += FOOT
    return tag(
        "svg",
        tag("title", " ".join(chart.description for chart in charts)),
        tag("style", inline_colours(css)),
        tag("rect", width="100%", height="100%", class_="paper"),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        class_="dimred",
        role="img",
        width=x,
        height=y,
        viewBox=f"0 0 {x} {y}",
    )


def inline_colours(css: str, dark: bool = False) -> str:
    """The CSS with its colour variables written out, since drawing programs know none."""
    colours = {
        name: in_dark if dark else in_light for name, in_light, in_dark in re.findall(COLOUR, css)
    }
    css = re.sub(rf"(?s)/\*.*?\*/|{COLOUR}", "", css)  # Drops comments, and the definitions
    css = re.sub(r"var\((--[\w-]+)\)", lambda match: colours[match[1]], css)
    return " ".join(css.split())
