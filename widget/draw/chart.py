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

SIZES = {"plane": (560, 420), "square": (280, 280), "chart": (360, 190), "strip": (360, 72)}
SIZES["space"] = (560, 460)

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
    """An offset at the usual text size, which grows with the text on a large screen."""
    return f"{pixels / 12:.2f}em" if pixels else None


@dataclass(frozen=True)
class Frame:
    """A rectangle of data space, and the form of chart that shows it."""

    x: tuple[float, float]
    y: tuple[float, float]
    form: str = "chart"

    def shares(self, P: Array) -> Array:
        """Points (n, 2) as shares of the way across, and down."""
        (left, right), (bottom, top) = self.x, self.y
        return np.clip((P - (left, top)) / (right - left, bottom - top), -50, 50)

    def point_at(self, across: Any, down: Any) -> tuple[Any, Any]:
        """The reverse of `shares`, for numbers or arrays of them."""
        (left, right), (bottom, top) = self.x, self.y
        return left + across * (right - left), top + down * (bottom - top)

    def at(self, x: float, y: float) -> tuple[str, str]:
        across, down = self.shares(np.array([x, y], dtype=float))
        return f"{across:.2%}", f"{down:.2%}"

    def path(self, P: Array, pattern: str, kind: str, start: str = "") -> Markup:
        """Repeat a pattern of path commands over the points."""
        flat = (self.shares(P) * SIZES[self.form]).ravel().tolist()
        d = start + pattern * (len(flat) // pattern.count("%")) % tuple(flat)
        return Markup(f'<path class="{kind}" d="{d}"/>' if flat else "")

    def dots(self, P: Array, kind: str) -> Markup:
        return self.path(P, "M%.1f %.1fh.01", kind)

    def symbols(self, P: Array, which: int) -> Markup:
        return self.path(P, "M%.1f %.1f" + SYMBOLS[which], f"symbol class-{which}")

    def line(self, P: Array, kind: str) -> Markup:
        return self.path(P, " %.1f %.1f", kind, start="M")

    def segments(self, A: Array, B: Array, kind: str) -> Markup:
        return self.path(np.hstack([A, B]).reshape(-1, A.shape[1]), "M%.1f %.1fL%.1f %.1f", kind)

    def bars(self, x: Array, heights: Array, width: float, kind: str) -> Markup:
        left, right, floor = x - width / 2, x + width / 2, np.full(len(x), self.y[0])
        corners = np.column_stack([left, floor, left, heights, right, heights, right, floor])
        return self.path(corners.reshape(-1, 2), "M" + " %.1f %.1f" * 4 + "z", kind)

    def circle(self, centre: Iterable[float], radius: float, kind: str) -> Markup:
        cx, cy = self.at(*centre)
        return tag("circle", cx=cx, cy=cy, r=radius, class_=kind)

    def text(self, x: float, y: float, text: str, kind: str, dx: int = 0, dy: int = 0) -> Markup:
        across, down = self.at(x, y)
        return tag("text", text, x=across, y=down, dx=em(dx), dy=em(dy), class_=kind)

    def canvas(self, *paths: str) -> Markup:
        """Holds what `path` and its kin draw, and clips it to the frame."""
        width, height = SIZES[self.form]
        return tag("svg", *paths, viewBox=f"0 0 {width} {height}", width="100%", height="100%")

    def data_space(self) -> Markup:
        """An empty canvas whose coordinates are the data's, for the browser to map pointers by."""
        (left, right), (bottom, top), (width, height) = self.x, self.y, SIZES[self.form]
        a, d = width / (right - left), height / (bottom - top)
        matrix = f"matrix({a:.6g} 0 0 {d:.6g} {-left * a:.6g} {-top * d:.6g})"
        return self.canvas(tag("g", transform=matrix, data_space=""))

    def axes(self, x: Axis | str, y: Axis | str, most: int = 7) -> Markup:
        """A title alone stands for a plain axis in the frame's own coordinates."""
        x = linear_axis(x, *self.x, most) if isinstance(x, str) else x
        y = linear_axis(y, *self.y, min(most, 6)) if isinstance(y, str) else y
        return _axes(x, y)


def frame_around(P: Array, form: str, equal: bool = False) -> Frame:
    """A frame that holds the points, with the same scale on both axes if `equal`."""
    low, high = P.min(axis=0), P.max(axis=0)
    middle, span, size = (low + high) / 2, high - low, np.array(SIZES[form])
    if equal:
        span = (span / size).max() * size
    half = 0.54 * np.where(span > 1e-15 * np.abs(middle), span, np.abs(middle) + 1)
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return Frame((left, right), (bottom, top), form)


class Chart(NamedTuple):
    form: str
    description: str  # What a screen reader says. Empty if another layer has said it.
    body: Markup

    def html(self, role: str = "img") -> Markup:
        said = {"role": role, "aria_label": self.description}
        told = said if self.description else {"aria_hidden": "true"}
        return tag("svg", self.body, class_=f"graph {self.form}-form", **told)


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
