"""The "code" panel: each point's one number under two methods, and a walk along the decoder.

Each method's codes lie along a line of a strip chart, and a rung joins a point's two codes.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dimred.checks import Array
from dimred.scoring import Model

from ...draw.chart import Frame, chart
from ...draw.markup import join, tag
from ...draw.ticks import short
from ...engine.words import Words
from ..marks import residual_class
from ..panel import View
from ..plane import Plane

STRIP = Frame((0, 1), (0, 1), "strip")
# For the upper and the lower line: its height in the strip, and its labels' offset in pixels
LINE_LAYOUTS = ((0.9, -11), (0.1, 22))
DOT_RADIUS = 3
RING_RADIUS = 7


class CodeLine(NamedTuple):
    """One method's line in the strip, with what it makes of each drawn training point."""

    method: str
    model: Model
    height: float
    label_offset: int
    codes: Array  # (n,)
    shares: list[float]  # Each code, as a share of the way from the least to the greatest
    rebuilt: list[list[float]]  # Each point's rebuild, in the plane's coordinates


def draw(view: View) -> None:
    """Draw the strip, and add each point's highlight and the walker to the plane."""
    plane, words = view.plane, view.words
    if plane is None or not view.comparison.fits:
        return
    lines = code_lines(plane, view.comparison.models)
    walked = lines[-1]

    rungs: list[Markup] = []
    for i in np.argsort(walked.codes, kind="stable").tolist():
        rungs.append(rung(plane, lines, i, is_first=not rungs))
        view.marks.append(highlight(plane, lines, i))

    z = walked.codes.min() + view.settings.walk * np.ptp(walked.codes)
    walker = walked.model.decode(np.array([[z]]))[0]
    view.marks.append(plane.frame.circle(plane.place(walker), RING_RADIUS, "walker"))
    handle = STRIP.circle((view.settings.walk, walked.height), RING_RADIUS, "walker")
    labels = [line_labels(line, words) for line in lines]
    view.drawing.slots |= {
        "strip": chart(STRIP, words("code.strip"), *labels, *rungs, handle).html(role="group"),
        "walked": join([words("code.walked", code=f"{z:.3g}", at=plane.point_text(walker))]),
    }


def code_lines(plane: Plane, models: dict[str, Model]) -> list[CodeLine]:
    """The lines of the first two methods, which is all that the strip has room for."""
    lines = []
    for (method, model), (height, offset) in zip(models.items(), LINE_LAYOUTS, strict=False):
        Z = model.encode(plane.train)
        codes = Z[:, 0]
        shares = (codes - codes.min()) / (np.ptp(codes) or 1.0)
        rebuilt = plane.place(model.decode(Z)).tolist()
        lines.append(CodeLine(method, model, height, offset, codes, shares.tolist(), rebuilt))
    return lines


def rung(plane: Plane, lines: list[CodeLine], i: int, is_first: bool) -> Markup:
    """Point i in the strip: a dot on each line, and a segment between them."""
    number = plane.data.numbers[i]
    codes = {"pca": "–", "autoencoder": "–"}
    codes |= {line.method: f"{line.codes[i]:.4g}" for line in lines}
    label = plane.words("code.point", number=number, at=plane.point_text(plane.train[i]), **codes)
    ends = [STRIP.at(line.shares[i], line.height) for line in lines]
    segments = [segment(start, end) for start, end in pairwise(ends)]
    dots = [
        tag("circle", cx=x, cy=y, r=DOT_RADIUS, class_=f"of-{line.method}")
        for line, (x, y) in zip(lines, ends, strict=True)
    ]
    tabindex = 0 if is_first else -1  # Tab reaches one, and the arrow keys the rest.
    return tag(
        "g", *segments, *dots, data_point=number, role="img", aria_label=label, tabindex=tabindex
    )


def highlight(plane: Plane, lines: list[CodeLine], i: int) -> Markup:
    """What the plane shows while point i is picked: a ring, and a segment to each rebuild."""
    x, y = plane.frame.at(*plane.place(plane.train[i]))
    residuals = [
        segment((x, y), plane.frame.at(*line.rebuilt[i]), residual_class(line.method))
        for line in lines
    ]
    ring = tag("circle", cx=x, cy=y, r=RING_RADIUS, class_="ring")
    return tag("g", *residuals, ring, data_point=plane.data.numbers[i], class_="spot")


def line_labels(line: CodeLine, words: Words) -> Markup:
    """A line's least code, its method's name and its greatest code."""
    labels = (
        (0, short(float(f"{line.codes.min():.3g}")), "tick"),
        (0.5, words(f"method.{line.method}"), "title middle"),
        (1, short(float(f"{line.codes.max():.3g}")), "tick end"),
    )
    return join(
        STRIP.text(x, line.height, text, css_class, dy=line.label_offset)
        for x, text, css_class in labels
    )


def segment(start: tuple[str, str], end: tuple[str, str], css_class: str | None = None) -> Markup:
    return tag("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], class_=css_class)
