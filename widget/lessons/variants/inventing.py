"""New digits: codes drawn from the prior, and decoded by a plain and a variational network."""

from dataclasses import dataclass

import numpy as np

from dimred.checks import Array
from dimred.rng import gaussians

from ...draw.chart import chart, frame_around
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...explorer.classes import training_marks
from ...explorer.pictures import strip
from ..settings import LessonSettings
from .switching import prior
from .work import Found, digits, on_digits, train

BETAS = {"plain": 0.0, "variational": 25.0}
SHOWN, MEASURED, PLOTTED = 12, 200, 300


@dataclass(frozen=True)
class Settings(LessonSettings):
    sample: int = setting(1, Number(1, 50))


def study(s: Settings, context: Context) -> Work[Found]:
    """It does not depend on the sample, so it is kept."""
    if "study" not in context.kept:
        data = yield from digits(context)
        runs = {name: on_digits(data, 2, beta=beta) for name, beta in BETAS.items()}
        yield from train(context, *runs.values())
        nets, Z = {name: run.model for name, run in runs.items()}, gaussians(99, (MEASURED, 2))
        codes = {name: net.encode(data.train) for name, net in nets.items()}
        context.kept["study"] = {
            "data": data,
            "nets": nets,
            "codes": codes,
            "covered": {name: float((np.hypot(*C.T) < 2).mean()) for name, C in codes.items()},
            "distance": {name: to_nearest(net.decode(Z), data.train) for name, net in nets.items()},
        }
    found: Found = context.kept["study"]
    return found


def to_nearest(A: Array, B: Array) -> float:
    """The mean distance from a row of A to the nearest of B."""
    squared = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return float(np.sqrt(squared.min(axis=1)).mean())


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words, found = context.course.words, (yield from study(s, context))
    data, Z, columns, rows = found["data"], gaussians(s.sample, (SHOWN, 2)), [], []
    for name, net in found["nets"].items():
        codes, title = found["codes"][name][:PLOTTED], words(f"unmixing.{name}")
        frame = frame_around(np.vstack([codes, [[-3, -3], [3, 3]]]), "square", equal=True)
        marks, keys = training_marks(frame, codes, data, words)
        across, up = (words("switching.unit", index=j) for j in (1, 2))
        canvas = frame.canvas(marks, prior(frame), frame.dots(Z, "dot fresh"))
        plot = chart(frame, words("inventing.plot"), frame.axes(across, up, 5), canvas)
        columns.append(captioned(title, plot.html(), strip(data, net.decode(Z), words, SHOWN // 2)))
        rows.append([title, f"{found['covered'][name]:.0%}", f"{found['distance'][name]:.1f}"])
    keys = [key for key in keys if key.kind]
    keys += [Key("outline", words("switching.prior")), Key("dot own", words("inventing.drawn"))]
    head = ["", words("inventing.covered"), words("inventing.distance")]
    slots = {
        "plot": tag("div", *columns, class_="pair spaced"),
        "legend": legend(keys),
        "table": table(words("inventing.caption", count=MEASURED), head, rows),
        "verdict": join([words("inventing.verdict", plain=rows[0][1], variational=rows[1][1])]),
    }
    return Drawing({**slots}, quick=True)
