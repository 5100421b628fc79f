"""Each point's code: its one number under each method, and a walk along the decoder."""

from itertools import pairwise

import numpy as np
from markupsafe import Markup

from ...comparison.comparison import Kind
from ...draw.chart import Frame, chart
from ...draw.markup import join, tag
from ...draw.ticks import short
from ..classes import line_of
from ..panel import Panel, View

STRIP = Frame((0, 1), (0, 1), "strip")


def draw(view: View) -> None:
    plane, words, models = view.plane, view.words, dict(list(view.c.models.items())[:2])
    if plane is None or not models:
        return
    X, walked = plane.train, list(models)[-1]
    heights = dict(zip(models, (0.9, 0.1), strict=False))
    Z = {m: model.encode(X) for m, model in models.items()}
    rebuilt = {m: plane.place(model.decode(Z[m])).tolist() for m, model in models.items()}
    along = {m: ((z - z.min()) / (np.ptp(z) or 1.0))[:, 0].tolist() for m, z in Z.items()}

    rungs: list[Markup] = []
    for i in np.argsort(Z[walked][:, 0], kind="stable").tolist():
        number, codes = view.c.data.numbers[i], {"pca": "–", "autoencoder": "–"}
        codes |= {m: f"{Z[m][i, 0]:.4g}" for m in models}
        said = words("code.point", number=number, at=plane.spell(X[i]), **codes)
        ends = {m: STRIP.at(along[m][i], heights[m]) for m in models}
        dots = (tag("circle", cx=x, cy=y, r=3, class_=f"of-{m}") for m, (x, y) in ends.items())
        lines = (_line(a, b) for a, b in pairwise(ends.values()))
        first = 0 if not rungs else -1  # Tab reaches one, and the arrow keys the rest.
        told = {"role": "img", "aria_label": said, "tabindex": first}
        rungs.append(tag("g", *lines, *dots, data_point=number, **told))
        x, y = here = plane.frame.at(*plane.place(X[i]))
        misses = (_line(here, plane.frame.at(*rebuilt[m][i]), f"miss {line_of(m)}") for m in models)
        ring = tag("circle", cx=x, cy=y, r=7, class_="ring")
        view.marks.append(tag("g", *misses, ring, data_point=number, class_="spot"))

    z = Z[walked].min() + view.s.walk * np.ptp(Z[walked])
    walker = models[walked].decode(np.array([[z]]))[0]
    view.marks.append(plane.frame.circle(plane.place(walker), 7, "walker"))
    texts = [
        STRIP.text(x, height, text, kind, dy=-11 if height > 0.5 else 22)
        for m, height in heights.items()
        for x, text, kind in (
            (0, short(float(f"{Z[m].min():.3g}")), "tick"),
            (0.5, words(f"method.{m}"), "title middle"),
            (1, short(float(f"{Z[m].max():.3g}")), "tick end"),
        )
    ]
    handle = STRIP.circle((view.s.walk, heights[walked]), 7, "walker")
    view.drawing.slots |= {
        "strip": chart(STRIP, words("code.strip"), *texts, *rungs, handle).html(role="group"),
        "walked": join([words("code.walked", code=f"{z:.3g}", at=plane.spell(walker))]),
    }


def _line(a: tuple[str, str], b: tuple[str, str], kind: str | None = None) -> Markup:
    return tag("line", x1=a[0], y1=a[1], x2=b[0], y2=b[1], class_=kind)


PANEL = Panel("code", (Kind.SHAPE, Kind.PAIR), draw=draw, parts=("walk",))
