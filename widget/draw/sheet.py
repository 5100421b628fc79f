"""Charts and their legend as one SVG file that needs nothing else."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from .chart import SIZES, Chart
from .legend import Key
from .markup import tag

COLOUR = r"(--[\w-]+): light-dark\((#\w+), (#\w+)\);"
LEFT, TOP, BOTTOM, RIGHT, LINE = 52, 28, 44, 16, 20


def sheet(charts: Sequence[Chart], keys: Sequence[Key], css: str) -> Markup:
    parts, x, y = [], 0, 0
    for chart in charts:
        width, height = SIZES[chart.form]
        box = {"x": x + LEFT, "y": TOP, "width": width, "height": height}
        parts.append(tag("svg", chart.body, overflow="visible", **box))
        x, y = x + LEFT + width + RIGHT, max(y, TOP + height + BOTTOM)
    for key in keys:
        text = tag("text", key.text, x=30, y=10, class_="title")
        parts.append(tag("g", key.swatch(), text, transform=f"translate({LEFT} {y})"))
        y += LINE
    return tag(
        "svg",
        tag("title", " ".join(chart.description for chart in charts)),
        tag("style", written_out(css)),
        tag("rect", width="100%", height="100%", class_="paper"),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        class_="dimred",
        role="img",
        width=x,
        height=y + 8,
        viewBox=f"0 0 {x} {y + 8}",
    )


def written_out(css: str, dark: bool = False) -> str:
    """Write the colours out, since slide and drawing programs know no CSS variables."""
    colours = {name: pair[dark] for name, *pair in re.findall(COLOUR, css)}
    css = re.sub(rf"(?s)/\*.*?\*/|{COLOUR}", "", css)
    return " ".join(re.sub(r"var\((--[\w-]+)\)", lambda m: colours[m[1]], css).split())
