"""Charts as SVG that fits any width.

Marks sit in an inner viewBox and stretch with the page. Text is placed in percentages outside it
and strokes do not scale, so both stay legible on a phone.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from .markup import join, tag
from .ticks import Axis, linear_axis

# The canvas's width and height, for each form of chart
SIZES = {
    "plane": (560, 420),
    "square": (280, 280),
    "chart": (360, 190),
    "strip": (360, 72),
    "space": (560, 460),
}
TEXT_PIXELS = 12  # The usual size of a chart's text
FARTHEST = 50  # In widths of the frame. Clipping there keeps a wild point's coordinates short.
MOST_Y_TICKS = 6  # Charts are wider than tall.
HALF_WITH_MARGIN = 0.54  # Half of the points' span, and 4% more so that no mark touches the edge
ROUNDING = 1e-15  # A span below this share of the values' size is no span at all.

GROUND = tag("rect", width="100%", height="100%", class_="ground")

# Ten outlines around a point, so that classes differ in more than colour
SYMBOLS = (
    "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    "m0-3.2l3 5.4h-6z",
    "m-2.3-2.3h4.6v4.6h-4.6z",
    "m-3.2 0h6.4m-3.2-3.2v6.4",
    "m0-3.3l3 3.3l-3 3.3l-3-3.3z",
    "m-2.5-2.5l5 5m0-5l-5 5",
    "m0 3.2l3-5.4h-6z",
    "m0 0v3.3m0-3.3l2.9-2m-2.9 2l-2.9-2",
    "m3.2 0l-5.4 3v-6z",
    "m-3.2 0l5.4 3v-6z",
)


def em(pixels: int) -> str | None:
    """Pixels at the usual text size, in ems, so that an offset grows with the text. 0 is None."""
    return f"{pixels / TEXT_PIXELS:.2f}em" if pixels else None


@dataclass(frozen=True)
class Frame:
    """A rectangle of data space, and the form of chart that shows it.

    Its methods draw marks from points in the data's coordinates. A mark's `kind` is its CSS class.
    """

    x: tuple[float, float]
    y: tuple[float, float]
    form: str = "chart"

    def shares(self, P: Array) -> Array:
        """Points (n, 2) as shares of the way across, and down."""
        (left, right), (bottom, top) = self.x, self.y
        return np.clip((P - (left, top)) / (right - left, bottom - top), -FARTHEST, FARTHEST)

    def point_at(self, across: Any, down: Any) -> tuple[Any, Any]:
        """The reverse of `shares`, for numbers or arrays of them."""
        (left, right), (bottom, top) = self.x, self.y
        return left + across * (right - left), top + down * (bottom - top)

    def at(self, x: float, y: float) -> tuple[str, str]:
        """One point's place, as the percentages that text and circles are positioned by."""
        across, down = self.shares(np.array([x, y], dtype=float))
        return f"{across:.2%}", f"{down:.2%}"

    def path(self, P: Array, pattern: str, kind: str) -> Markup:
        """Repeat a pattern of path commands over the points, with a % for each coordinate."""
        return path_element(self.shares(P) * SIZES[self.form], pattern, kind)

    def dots(self, P: Array, kind: str) -> Markup:
        return self.path(P, "M%.1f %.1fh.01", kind)

    def symbols(self, P: Array, which: int) -> Markup:
        """The points, each drawn with the outline and colour of class number `which`."""
        return self.path(P, "M%.1f %.1f" + SYMBOLS[which], f"symbol class-{which}")

    def line(self, P: Array, kind: str) -> Markup:
        """A line through the points, written as steps, which compress far better than places."""
        places = (self.shares(P) * SIZES[self.form]).round(1)  # So that no rounding adds up
        steps = places.copy()
        steps[1:] -= places[:-1]
        return path_element(steps, " %.1f %.1f", kind, start="m")

    def segments(self, A: Array, B: Array, kind: str) -> Markup:
        """A line from each point of A to its point of B."""
        return self.path(np.hstack([A, B]).reshape(-1, A.shape[1]), "M%.1f %.1fL%.1f %.1f", kind)

    def bars(self, x: Array, heights: Array, width: float, kind: str) -> Markup:
        left, right = x - width / 2, x + width / 2
        floor = np.full(len(x), self.y[0])
        corners = np.column_stack([left, floor, left, heights, right, heights, right, floor])
        return self.path(corners.reshape(-1, 2), "M" + " %.1f %.1f" * 4 + "z", kind)

    def circle(self, centre: Iterable[float], radius: float, kind: str) -> Markup:
        cx, cy = self.at(*centre)
        return tag("circle", cx=cx, cy=cy, r=radius, class_=kind)

    def text(self, x: float, y: float, text: str, kind: str, dx: int = 0, dy: int = 0) -> Markup:
        across, down = self.at(x, y)
        return tag("text", text, x=across, y=down, dx=em(dx), dy=em(dy), class_=kind)

    def canvas(self, *paths: str) -> Markup:
        """The inner SVG that holds paths, dots, lines and bars, and clips them to the frame."""
        width, height = SIZES[self.form]
        return tag("svg", *paths, viewBox=f"0 0 {width} {height}", width="100%", height="100%")

    def data_space(self) -> Markup:
        """An empty canvas whose coordinates are the data's, for the browser to map pointers by."""
        (left, right), (bottom, top) = self.x, self.y
        width, height = SIZES[self.form]
        x_scale, y_scale = width / (right - left), height / (bottom - top)
        x_shift, y_shift = -left * x_scale, -top * y_scale
        matrix = f"matrix({x_scale:.6g} 0 0 {y_scale:.6g} {x_shift:.6g} {y_shift:.6g})"
        return self.canvas(tag("g", transform=matrix, data_space=""))

    def axes(self, x: Axis | str, y: Axis | str, most: int = 7) -> Markup:
        """The background, grid, ticks and titles. A title alone stands for a linear axis."""
        x = linear_axis(x, *self.x, most) if isinstance(x, str) else x
        y = linear_axis(y, *self.y, min(most, MOST_Y_TICKS)) if isinstance(y, str) else y
        return _axes(x, y)


def path_element(points: Array, pattern: str, kind: str, start: str = "") -> Markup:
    """An SVG path that repeats a pattern of commands over points in the canvas's coordinates."""
    coordinates = points.ravel().tolist()
    if not coordinates:
        return Markup()
    repeats = len(coordinates) // pattern.count("%")
    commands = start + (pattern * repeats) % tuple(coordinates)
    commands = commands.replace(".0 ", " ")  # The first picture has a size to keep to.
    return Markup(f'<path class="{kind}" d="{commands}"/>')


def frame_around(P: Array, form: str, equal: bool = False) -> Frame:
    """A frame that holds the points, with the same scale on both axes if `equal`."""
    low, high = P.min(axis=0), P.max(axis=0)
    middle, span = (low + high) / 2, high - low
    if equal:
        size = np.array(SIZES[form])
        span = (span / size).max() * size
    half = HALF_WITH_MARGIN * np.where(span > ROUNDING * np.abs(middle), span, np.abs(middle) + 1)
    left, bottom = (middle - half).tolist()
    right, top = (middle + half).tolist()
    return Frame((left, right), (bottom, top), form)


class Chart(NamedTuple):
    """A finished chart, for a page or for an SVG file."""

    form: str
    description: str  # What a screen reader says. Empty if another layer has said it.
    body: Markup

    def html(self, role: str = "img") -> Markup:
        classes = f"graph {self.form}-form"
        if self.description:
            return tag("svg", self.body, class_=classes, role=role, aria_label=self.description)
        return tag("svg", self.body, class_=classes, aria_hidden="true")


def chart(frame: Frame, description: str, *parts: str) -> Chart:
    return Chart(frame.form, description, join(parts))


@lru_cache(maxsize=16)
def _axes(x: Axis, y: Axis) -> Markup:
    parts = [GROUND]
    for share, label in x.ticks:
        at = f"{share:.2%}"
        parts.append(tag("line", x1=at, x2=at, y2="100%", class_="grid"))
        parts.append(tag("text", label, x=at, y="100%", dy=em(16), class_="tick middle"))
    for share, label in y.ticks:
        at = f"{1 - share:.2%}"
        parts.append(tag("line", y1=at, y2=at, x2="100%", class_="grid"))
        parts.append(tag("text", label, y=at, dx=em(-6), dy=em(4), class_="tick end"))
    parts.append(tag("text", x.title, x="100%", y="100%", dy=em(31), class_="title end"))
    parts.append(tag("text", f"↑ {y.title}", dx=em(-16), dy=em(-10), class_="title"))
    return join(parts)
