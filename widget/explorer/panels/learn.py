"""The "learn" panel: a chart of error against training step, and the numbers at one step."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dimred.checks import Array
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
from ..panel import View
from ..runs import trained_run
from ..settings import Settings

# The error axis is logarithmic, so these are in powers of ten.
MOST_DECADES = 8  # Noise-free data has errors near 1e-33, which would flatten the rest.
FEWEST_DECADES = 1.05  # So that the axis has a few ticks
MARGIN_BELOW = 0.05
MARGIN_ABOVE = 0.2
# Errors are held between these, so that zero and overflow have logarithms.
TINY = 1e-300
HUGE = 1e300

# The error changes fastest at the start. After that, a sample of the moments draws the same line.
EARLY_MOMENTS = 60
LATER_STRIDE = 5


class ErrorChart(NamedTuple):
    """The chart of error against step."""

    frame: Frame
    markup: Markup
    legend: Markup
    best: Moment  # Where the error that is judged by was least


def draw(view: View) -> None:
    """Draw the chart, the remarks under it, and the numbers at the step on show."""
    comparison, words = view.comparison, view.words
    learner = view.run.learners["autoencoder"]
    history = error_chart(learner, comparison, words)
    view.drawing.controls["step"]["stride"] = learner.stride
    view.drawing.slots |= {
        "history": history.markup,
        "learnt": join([history.legend, *remarks(learner, comparison, history.best, words)]),
        **cursor_slots(learner, comparison, comparison.fits["autoencoder"].step, words),
    }


def probe(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Give the numbers under the pointer, which is `at` a share of the way along the chart."""
    run = yield from trained_run(settings, context)
    learner = run.learners["autoencoder"]
    step = float(values["at"]) * settings.steps
    slots = cursor_slots(learner, run.comparison(settings), step, context.course.words)
    return {"type": "answer", "slots": slots}


def remarks(learner: Learner, comparison: Comparison, best: Moment, words: Words) -> list[Markup]:
    """Paragraphs on a second try, the best step, and a linear network's angle to PCA."""
    assert comparison.network is not None
    net, recipe, _ = comparison.network
    paragraphs = []
    if learner.history[-1].recipe.from_pca:
        paragraphs.append(tag("p", words("learn.second_try")))
    if len(comparison.data.fresh):
        error = comparison.show(best.errors.judged)
        paragraphs.append(tag("p", words("learn.best", step=best.step, error=error)))
    if recipe.activation == "linear" and "pca" in comparison.fits:
        angle = angle_between(comparison.pca, net, comparison.k)
        text = words("learn.angle", angle=f"{angle:.3f}")
        meter = tag("meter", value=f"{angle:.2f}", max=90, aria_hidden="true")
        paragraphs.append(tag("p", text, meter, data_angle=angle))
    return paragraphs


def cursor_slots(learner: Learner, comparison: Comparison, step: float, words: Words) -> Slots:
    """The errors nearest to a step, with a faint cursor there and a firm one at the step shown."""
    frame = error_chart(learner, comparison, words).frame
    moment = learner.moment(step)

    def cursor(at: int, css_class: str) -> Markup:
        bottom, top = frame.y
        return frame.line(np.array([[at, bottom], [at, top]]), css_class)

    cursors = frame.canvas(
        cursor(moment.step, "cursor faint"), cursor(comparison.fits["autoencoder"].step, "cursor")
    )
    train, fresh = map(comparison.show, moment.errors)
    return {
        "cursor": chart(frame, "", cursors).html(),
        "moment": join([words("learn.moment", step=moment.step, train=train, fresh=fresh)]),
    }


def error_chart(learner: Learner, comparison: Comparison, words: Words) -> ErrorChart:
    """Chart the network's recorded errors, with PCA's as level lines."""
    return _error_chart(learner, len(learner.history), comparison.errors.get("pca"), words)


@lru_cache(maxsize=2)  # Playback asks for the same chart on every frame.
def _error_chart(learner: Learner, count: int, pca: Errors | None, words: Words) -> ErrorChart:
    """Draw the chart. `count`, the number of moments, tells the cache when the record has grown."""
    moments = learner.history
    subsets = ("train", "fresh") if len(learner.data.fresh) else ("train",)
    logs = log_errors(moments, pca, subsets)
    frame = error_frame(np.array(list(logs.values())), learner.recipe.steps)
    steps = np.array([moment.step for moment in moments])
    judged = logs["autoencoder", subsets[-1]]
    best = int(judged.argmin())
    early = range(min(EARLY_MOMENTS, count))
    sampled = sorted({*early, *range(0, count, LATER_STRIDE), best, count - 1})

    lines, keys = [], []
    for (method, subset), heights in logs.items():
        drawn = sampled if method == "autoencoder" else [0, -1]  # A level line needs only its ends.
        css_class = f"history {method} on-{subset}"
        lines.append(frame.line(np.column_stack([steps, heights])[drawn], css_class))
        keys.append(Key(css_class, words(f"learn.{subset}", method=words(f"method.{method}"))))
    axes = frame.axes(
        linear_axis(words("learn.step"), *frame.x), log_axis(words("learn.error"), *frame.y)
    )
    ring = frame.circle((steps[best], judged[best]), 5, "ring") if "fresh" in subsets else ""
    description = words(
        "learn.chart",
        first=f"{moments[0].errors.train:.3g}",
        last=f"{moments[-1].errors.train:.3g}",
    )
    markup = chart(frame, description, axes, frame.canvas(*lines), ring).html()
    return ErrorChart(frame, markup, legend(keys), moments[best])


def log_errors(
    moments: list[Moment], pca: Errors | None, subsets: tuple[str, ...]
) -> dict[tuple[str, str], Array]:
    """The logarithm of the error at every moment, by method and by subset of the rows."""
    series = {}
    if pca is not None:
        for subset in subsets:
            series["pca", subset] = [getattr(pca, subset)] * len(moments)
    for subset in subsets:
        series["autoencoder", subset] = [getattr(moment.errors, subset) for moment in moments]
    errors = np.array(list(series.values()), dtype=float)
    logs = np.log10(np.nan_to_num(errors, nan=HUGE).clip(TINY, HUGE))
    logs = np.maximum(logs, logs.max() - MOST_DECADES)
    return dict(zip(series, logs, strict=True))


def error_frame(logs: Array, steps: int) -> Frame:
    """A frame that holds every step and these logarithms, and starts at a power of ten."""
    low = float(np.floor(logs.min() - MARGIN_BELOW))
    high = float(logs.max() + MARGIN_ABOVE)
    return Frame((0, steps), (low, max(high, low + FEWEST_DECADES)))


PROBE = Action(probe, [{"at": "0.5"}])
