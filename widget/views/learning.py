"""Watch it learn: error against step, and the numbers at one step."""

from functools import lru_cache

import numpy as np

from dimred.scoring import angle_between

from ..comparison.comparison import Comparison, Errors
from ..comparison.run import Moment, Run
from ..draw.chart import Frame, chart
from ..draw.legend import Key, legend
from ..draw.markup import Html, join, tag
from ..draw.ticks import linear_axis, log_axis
from ..words import Words

DECADES = 8  # Noise-free data has errors near 1e-33, which would flatten the rest of the chart.


def learning_slots(run: Run, c: Comparison, words: Words) -> dict[str, str]:
    frame, history, keys, best = _history(run, len(run.history), c.errors["pca"], words)
    probe = c.settings.probe
    moment = run.moment(c.step if probe is None else probe * c.recipe.steps)
    cursors = [
        frame.line(np.array([[step, frame.y[0]], [step, frame.y[1]]]), kind)
        for step, kind in ((moment.step, "cursor faint"), (c.step, "cursor"))
    ]
    train, fresh = map(c.show, moment.errors)
    facts = [tag("p", words("learn.best", step=best.step, error=c.show(best.errors.judged)))]
    if c.recipe.activation == "linear":
        angle = angle_between(c.pca, c.autoencoder, c.recipe.k)
        meter = tag("meter", value=f"{angle:.2f}", max=90, aria_hidden="true")
        facts.append(tag("p", words("learn.angle", angle=f"{angle:.3f}"), meter, data_angle=angle))
    return {
        "history": history,
        "cursor": chart(frame, "", frame.canvas(*cursors)).html(),
        "moment": join([words("learn.moment", step=moment.step, train=train, fresh=fresh)]),
        "learnt": join([keys, *facts[not len(c.data.fresh) :]]),
    }


@lru_cache(maxsize=2)  # Playback asks for the same chart on every frame.
def _history(run: Run, length: int, pca: Errors, words: Words) -> tuple[Frame, Html, Html, Moment]:
    moments, parts = run.history, 1 if pca.fresh is None else 2
    errors = np.array([[*pca[:parts], *m.errors[:parts]] for m in moments], dtype=float)
    logs = np.log10(np.nan_to_num(errors, nan=1e300).clip(1e-300, 1e300))
    logs = np.maximum(logs, logs.max() - DECADES)
    low, high = float(np.floor(logs.min() - 0.05)), float(logs.max() + 0.2)
    frame = Frame((0, run.recipe.steps), (low, max(high, low + 1.05)))
    steps, at = np.array([m.step for m in moments]), int(logs[:, -1].argmin())
    drawn = sorted({*range(min(60, length)), *range(0, length, 5), at, length - 1})

    lines, keys = [], []
    for column, (method, part) in enumerate(
        (m, p) for m in ("pca", "autoencoder") for p in Errors._fields[:parts]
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
    description = words("learn.chart", first=first, last=last)
    return (
        frame,
        chart(frame, description, axes, frame.canvas(*lines), ring).html(),
        legend(keys),
        moments[at],
    )
