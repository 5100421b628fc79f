"""Watch it learn: error against step, and the numbers at one step."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from markupsafe import Markup

from dimred.scoring import angle_between

from ...comparison.comparison import Comparison, Errors
from ...comparison.learner import Learner, Moment
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, tag
from ...draw.ticks import linear_axis, log_axis
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, Slots, State
from ...engine.words import Words
from ..panel import Panel, View
from ..prepare import trained

if TYPE_CHECKING:
    from ..settings import Settings

DECADES = 8  # Noise-free data has errors near 1e-33, which would flatten the rest of the chart.


class History(NamedTuple):
    frame: Frame
    chart: Markup
    legend: Markup
    best: Moment


def draw(view: View) -> None:
    c, words, learner = view.c, view.words, view.run.learners["autoencoder"]
    assert c.network is not None
    (net, recipe, step), drawn = c.network, history_of(learner, c, words)
    best = words("learn.best", step=drawn.best.step, error=c.show(drawn.best.errors.judged))
    facts = []
    if learner.history[-1].recipe.from_pca:
        facts.append(tag("p", words("learn.second_try")))
    if len(c.data.fresh):
        facts.append(tag("p", best))
    if recipe.activation == "linear" and "pca" in c.fits:
        angle = angle_between(c.pca, net, c.k)
        meter = tag("meter", value=f"{angle:.2f}", max=90, aria_hidden="true")
        facts.append(tag("p", words("learn.angle", angle=f"{angle:.3f}"), meter, data_angle=angle))
    view.drawing.controls["step"]["stride"] = learner.stride
    view.drawing.slots |= {"history": drawn.chart, "learnt": join([drawn.legend, *facts])}
    view.drawing.slots |= reading_at(learner, c, step, words)


def probe(s: "Settings", values: State, context: Context) -> Work[Answer]:
    """The numbers under the pointer, which is at a share of the way along the chart."""
    run = yield from trained(s, context)
    learner, step = run.learners["autoencoder"], float(values["at"]) * s.steps
    return {
        "type": "answer",
        "slots": reading_at(learner, run.comparison(s), step, context.course.words),
    }


def reading_at(learner: Learner, c: Comparison, step: float, words: Words) -> Slots:
    frame, moment = history_of(learner, c, words).frame, learner.moment(step)
    cursors = [
        frame.line(np.array([[at, frame.y[0]], [at, frame.y[1]]]), kind)
        for at, kind in ((moment.step, "cursor faint"), (c.fits["autoencoder"].step, "cursor"))
    ]
    train, fresh = map(c.show, moment.errors)
    return {
        "cursor": chart(frame, "", frame.canvas(*cursors)).html(),
        "moment": join([words("learn.moment", step=moment.step, train=train, fresh=fresh)]),
    }


def history_of(learner: Learner, c: Comparison, words: Words) -> History:
    return _history(learner, len(learner.history), c.errors.get("pca"), words)


@lru_cache(maxsize=2)  # Playback asks for the same chart on every frame.
def _history(learner: Learner, length: int, pca: Errors | None, words: Words) -> History:
    moments, parts = learner.history, 2 if len(learner.data.fresh) else 1
    level = pca[:parts] if pca else ()
    errors = np.array([[*level, *m.errors[:parts]] for m in moments], dtype=float)
    logs = np.log10(np.nan_to_num(errors, nan=1e300).clip(1e-300, 1e300))
    logs = np.maximum(logs, logs.max() - DECADES)
    low, high = float(np.floor(logs.min() - 0.05)), float(logs.max() + 0.2)
    frame = Frame((0, learner.recipe.steps), (low, max(high, low + 1.05)))
    steps, at = np.array([m.step for m in moments]), int(logs[:, -1].argmin())
    drawn = sorted({*range(min(60, length)), *range(0, length, 5), at, length - 1})

    lines, keys = [], []
    methods = ("pca", "autoencoder")[not pca :]
    for column, (method, part) in enumerate(
        (m, p) for m in methods for p in Errors._fields[:parts]
    ):
        rows = drawn if method == "autoencoder" else [0, -1]
        kind = f"history {method} on-{part}"
        lines.append(frame.line(np.column_stack([steps, logs[:, column]])[rows], kind))
        keys.append(Key(kind, words(f"learn.{part}", method=words(f"method.{method}"))))
    axes = frame.axes(
        linear_axis(words("learn.step"), *frame.x), log_axis(words("learn.error"), *frame.y)
    )
    ring = frame.circle((steps[at], logs[at, -1]), 5, "ring") if parts == 2 else ""
    first, last = (f"{m.errors.train:.3g}" for m in (moments[0], moments[-1]))
    told = words("learn.chart", first=first, last=last)
    return History(
        frame,
        chart(frame, told, axes, frame.canvas(*lines), ring).html(),
        legend(keys),
        moments[at],
    )


PANEL = Panel(
    "learn",
    draw=draw,
    parts=("step",),
    needs=("autoencoder",),
    actions={"probe": Action(probe, [{"at": "0.5"}])},
)
