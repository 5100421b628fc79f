"""Turn a line by hand: what it keeps and what it misses add up to the same total."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from dimred import fit_pca

from ...draw.chart import SIZES, Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, tag
from ...draw.ticks import named_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing
from ...engine.settings import Choice, Number, setting, to_text
from ...engine.words import Words, percent
from ..samples import BEYOND_THE_FRAME, direction, line_along, round_cloud
from ..settings import LessonSettings

ANGLES = Number(0, 180, 5)
FRAME = Frame((-4, 4), (-3, 3), "plane")
X = round_cloud(50, 2, seed=4) @ np.array([1.5 * direction(35), 0.5 * direction(125)])
TOTAL = float((X**2).sum(axis=1).mean())


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    angle: float = setting(100.0, ANGLES)
    reveal: str = setting("no", Choice(("no", "yes")), "view")


def split_at(angle: float) -> tuple[float, float]:
    """The variance along the line, and the mean squared distance from it."""
    v = direction(angle)
    return float((X @ v).var()), float(((X - np.outer(X @ v, v)) ** 2).sum(axis=1).mean())


def numbers(settings: Settings, course: Course | None = None) -> dict[str, Any]:
    """What the reader's line keeps and misses, and the angle of PCA's line."""
    kept, error = split_at(settings.angle)
    pca = fit_pca(X)
    x, y = pca.components[:, 0]
    best = round(float(np.degrees(np.arctan2(y, x)))) % 180
    return {"kept": kept, "error": error, "total": TOTAL, "best": best, "pca": pca}


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    results = numbers(settings)
    kept, best = results["kept"], results["best"]
    plot, keys = cloud_plot(settings, best, words)
    slots: dict[str, str] = {
        "plot": plot,
        "legend": legend(keys),
        "bar": bar(kept, results["error"], words),
        "curves": curves(settings, best, words),
        "verdict": join([verdict(settings, kept, best, words)]),
    }
    return Drawing(slots, quick=True)


def cloud_plot(settings: Settings, best: int, words: Words) -> tuple[Markup, list[Key]]:
    """The chart of the points and their rebuilds on the reader's line, and its keys."""
    v = direction(settings.angle)
    rebuilt = np.outer(X @ v, v)
    marks = [
        FRAME.segments(X, rebuilt, "miss lost"),
        FRAME.line(line_along(v), "own"),
        FRAME.dots(X, "dot"),
        FRAME.dots(rebuilt, "dot held"),
    ]
    keys = [
        Key("own", words("line.yours")),
        Key("dot held", words("line.rebuilds")),
        Key("miss lost", words("line.errors")),
    ]
    if settings.reveal == "yes":
        marks.append(FRAME.line(line_along(direction(best)), "pca"))
        keys.append(Key("pca", words("method.pca")))
    description = words("line.plot", angle=to_text(settings.angle))
    plot = chart(FRAME, description, FRAME.axes("x", "y"), FRAME.canvas(*marks, *wedges()))
    return plot.html(), keys


def verdict(settings: Settings, kept: float, best: int, words: Words) -> str:
    if settings.angle == best:
        key = "line.best"
    elif settings.reveal == "yes":
        key = "line.told"
    else:
        key = "line.short"
    most_kept, _ = split_at(best)
    return words(key, angle=best, share=percent(kept / TOTAL), best=percent(most_kept / TOTAL))


def wedges() -> list[Markup]:
    """An unseen double wedge for each stop of the slider, so that the line follows a pointer."""
    paths = []
    for angle in ANGLES.stops()[:-1]:
        a = BEYOND_THE_FRAME * direction(angle - ANGLES.step / 2)
        b = BEYOND_THE_FRAME * direction(angle + ANGLES.step / 2)
        corners = (FRAME.shares(np.array([a, b, -b, -a])) * SIZES["plane"]).ravel()
        outline = "M" + " ".join(f"{coordinate:.0f}" for coordinate in corners)
        paths.append(tag("path", d=outline, data_pick=to_text(angle)))
    return paths


def bar(kept: float, error: float, words: Words) -> Markup:
    """One bar for the total variance, split into what is kept and what is lost."""
    share = f"{kept / TOTAL:.2%}"
    parts = (
        tag("rect", width="100%", height="100%", class_="bar lost"),
        tag("rect", width=share, height="100%", class_="bar held"),
        tag("line", x1=share, x2=share, y2="100%", class_="cursor"),
    )
    ends = (
        tag("span", words(f"line.{name}"), " ", tag("strong", f"{value:.2f}", data_value=value))
        for name, value in (("kept", kept), ("lost", error))
    )
    drawn = tag("svg", *parts, width="100%", height=22, aria_hidden="true")
    return captioned(words("line.bar", total=f"{TOTAL:.2f}"), drawn, tag("p", *ends, class_="ends"))


def curves(s: Settings, best: int, words: Words) -> Markup:
    """A chart of the variance kept and the error at every angle, with its legend."""
    frame = Frame((0, 180), (0, TOTAL))
    angles = ANGLES.stops()
    kept, lost = np.array([split_at(angle) for angle in angles]).T
    marks = [
        frame.line(np.column_stack([angles, kept]), "held"),
        frame.line(np.column_stack([angles, lost]), "lost dashed"),
        frame.line(np.array([[s.angle, 0], [s.angle, TOTAL]]), "cursor"),
    ]
    if s.reveal == "yes":
        marks.append(frame.line(np.array([[best, 0], [best, TOTAL]]), "pca"))
    across = named_axis(words("line.angle"), 0, 180, [0, 45, 90, 135, 180])
    axes = frame.axes(across, words("line.variance"), most=4)
    keys = legend([Key("held", words("line.kept")), Key("lost dashed", words("line.lost"))])
    return join([chart(frame, words("line.chart"), axes, frame.canvas(*marks)).html(), keys])
