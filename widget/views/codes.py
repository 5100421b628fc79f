"""Each point's one number under both methods, and a walk along the decoder."""

import numpy as np

from ..comparison.comparison import METHODS, Comparison
from ..draw.chart import Frame, chart
from ..draw.markup import Html, join, tag
from ..draw.ticks import short
from .plane import Plane

STRIP = Frame((0, 1), (0, 1), "strip")
ROWS = {"pca": 0.9, "autoencoder": 0.1}  # Each method's height in the strip


def code_slots(plane: Plane, c: Comparison) -> tuple[dict[str, str], Html]:
    """The panel's slots, and the marks that go over the plot."""
    words, X = plane.words, plane.train
    Z = {m: model.encode(X) for m, model in c.models.items()}
    rebuilt = {m: plane.place(model.decode(Z[m])).tolist() for m, model in c.models.items()}
    along = {m: ((z - z.min()) / (np.ptp(z) or 1.0))[:, 0].tolist() for m, z in Z.items()}

    rungs: list[Html] = []
    marks = []
    for i in np.argsort(Z["autoencoder"][:, 0], kind="stable").tolist():
        said = words(
            "code.point",
            number=c.data.numbers[i],
            at=plane.spell(X[i]),
            **{m: f"{Z[m][i, 0]:.4g}" for m in METHODS},
        )
        ends = [STRIP.at(along[m][i], ROWS[m]) for m in METHODS]
        dots = (tag("circle", cx=x, cy=y, r=3) for x, y in ends)
        first = 0 if not rungs else -1  # Tab reaches one, and the arrow keys the rest.
        rungs.append(
            tag(
                "g",
                _line(ends[0], ends[1]),
                *dots,
                data_point=i + 1,
                role="img",
                aria_label=said,
                tabindex=first,
            )
        )
        x, y = here = plane.frame.at(*plane.place(X[i]))
        misses = (_line(here, plane.frame.at(*rebuilt[m][i]), f"miss {m}") for m in METHODS)
        marks.append(
            tag(
                "g",
                *misses,
                tag("circle", cx=x, cy=y, r=7, class_="ring"),
                data_point=i + 1,
                class_="spot",
            )
        )

    z = Z["autoencoder"].min() + c.settings.walk * np.ptp(Z["autoencoder"])
    walker = c.autoencoder.decode(np.array([[z]]))[0]
    marks.append(plane.frame.circle(plane.place(walker), 7, "walker"))
    texts = [
        STRIP.text(x, ROWS[m], text, kind, dy=-11 if m == "pca" else 22)
        for m in METHODS
        for x, text, kind in (
            (0, short(float(f"{Z[m].min():.3g}")), "tick"),
            (0.5, words(f"method.{m}"), "title middle"),
            (1, short(float(f"{Z[m].max():.3g}")), "tick end"),
        )
    ]
    handle = STRIP.circle((c.settings.walk, ROWS["autoencoder"]), 7, "walker")
    strip = chart(STRIP, words("code.strip"), *texts, *rungs, handle).html(role="group")
    walked = words("code.walked", code=f"{z:.3g}", at=plane.spell(walker))
    return {"strip": strip, "walked": join([walked])}, join(marks)


def _line(a: tuple[str, str], b: tuple[str, str], kind: str | None = None) -> Html:
    return tag("line", x1=a[0], y1=a[1], x2=b[0], y2=b[1], class_=kind)
