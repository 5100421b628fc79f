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
from ..samples import direction, round_cloud
from ..settings import LessonSettings

ANGLES = Number(0, 180, 5)
FRAME = Frame((-4, 4), (-3, 3), "plane")
X = round_cloud(50, 2, seed=4) @ np.array([1.5 * direction(35), 0.5 * direction(125)])
TOTAL = float((X**2).sum(axis=1).mean())


@dataclass(frozen=True)
class Settings(LessonSettings):
    angle: float = setting(100.0, ANGLES)
    reveal: str = setting("no", Choice(("no", "yes")), "view")


def split_at(angle: float) -> tuple[float, float]:
    """The variance along the line, and the mean squared distance from it."""
    v = direction(angle)
    return float((X @ v).var()), float(((X - np.outer(X @ v, v)) ** 2).sum(axis=1).mean())


def numbers(s: Settings, course: Course | None = None) -> dict[str, Any]:
    (kept, error), pca = split_at(s.angle), fit_pca(X)
    best = round(float(np.degrees(np.arctan2(*pca.components[::-1, 0])))) % 180
    return {"kept": kept, "error": error, "total": TOTAL, "best": best, "pca": pca}


def draw(s: Settings, context: Context) -> Drawing:
    words, v, found = context.course.words, direction(s.angle), numbers(s)
    feet, reach, best = np.outer(X @ v, v), np.array([[-9], [9]]), found["best"]
    marks = [
        FRAME.segments(X, feet, "miss lost"),
        FRAME.line(reach * v, "own"),
        FRAME.dots(X, "dot"),
        FRAME.dots(feet, "dot held"),
    ]
    keys = [
        Key("own", words("line.yours")),
        Key("dot held", words("line.rebuilds")),
        Key("miss lost", words("line.errors")),
    ]
    if s.reveal == "yes":
        marks.append(FRAME.line(reach * direction(best), "pca"))
        keys.append(Key("pca", words("method.pca")))
    told = "best" if s.angle == best else "told" if s.reveal == "yes" else "short"
    shares = {"share": percent(found["kept"] / TOTAL), "best": percent(split_at(best)[0] / TOTAL)}
    about = words("line.plot", angle=to_text(s.angle))
    slots = {
        "plot": chart(FRAME, about, FRAME.axes("x", "y"), FRAME.canvas(*marks, *wedges())).html(),
        "legend": legend(keys),
        "bar": bar(found["kept"], found["error"], words),
        "curves": curves(s, best, words),
        "verdict": join([words(f"line.{told}", angle=best, **shares)]),
    }
    return Drawing({**slots}, quick=True)


def wedges() -> list[Markup]:
    """Unseen, one for each stop of the slider, so that the line follows a pointer."""
    paths = []
    for angle in ANGLES.stops()[:-1]:
        a, b = (9 * direction(angle + side * ANGLES.step / 2) for side in (-1, 1))
        corners = (FRAME.shares(np.array([a, b, -b, -a])) * SIZES["plane"]).ravel()
        d = "M" + " ".join(f"{each:.0f}" for each in corners)
        paths.append(tag("path", d=d, data_pick=to_text(angle)))
    return paths


def bar(kept: float, error: float, words: Words) -> Markup:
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
    frame, angles = Frame((0, 180), (0, TOTAL)), ANGLES.stops()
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
