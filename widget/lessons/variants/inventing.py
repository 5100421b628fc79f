"""New digits: codes drawn from the prior, and decoded by a plain and a variational network."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dimred import Training
from dimred.checks import Array
from dimred.neighbours import squared_distances
from dimred.rng import gaussians

from ...comparison.data import Data
from ...draw.chart import chart, frame_around
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...engine.words import Words
from ...explorer.classes import training_marks
from ...explorer.pictures import strip
from ..digits import digits, digits_training
from ..settings import LessonSettings
from ..study import Results, Study, train_and_draw
from .prior import PRIOR_RADIUS, prior_circle

BETAS = {"plain": 0.0, "variational": 25.0}  # In the square of the pixels' units, from 0 to 16
SHOWN = 12  # The new digits in the picture, in two rows
MEASURED = 200  # The new digits whose distance to a real one is averaged
PLOTTED = 300  # The training codes in the chart. More would hide each other.
ALWAYS_IN_VIEW = [[-3, -3], [3, 3]]  # So that the prior's circle shows, wherever the codes lie


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    sample: int = setting(1, Number(1, 50))


def study(settings: Settings, context: Context) -> Work[Study]:
    """Both networks. They do not depend on the sample, so they are trained once."""
    if "study" not in context.kept:
        data = yield from digits(context)
        trainings = {
            name: digits_training(data.train, 2, beta=beta) for name, beta in BETAS.items()
        }
        context.kept["study"] = Study(list(trainings.values()), partial(measure, data, trainings))
    kept: Study = context.kept["study"]
    return kept


def measure(data: Data, trainings: dict[str, Training]) -> Results:
    """Measure how well the prior covers each network's codes, and how real its new digits are."""
    nets = {name: training.model for name, training in trainings.items()}
    codes = {name: net.encode(data.train) for name, net in nets.items()}
    draws = gaussians(99, (MEASURED, 2))
    return {
        "data": data,
        "nets": nets,
        "codes": codes,
        "covered": {name: share_in_prior(Z) for name, Z in codes.items()},
        "distance": {name: to_nearest(net.decode(draws), data.train) for name, net in nets.items()},
    }


def share_in_prior(Z: Array) -> float:
    """The share of the codes that lie inside the prior's circle."""
    return float((np.hypot(*Z.T) < PRIOR_RADIUS).mean())


def to_nearest(A: Array, B: Array) -> float:
    """The mean distance from a row of A to the nearest of B."""
    return float(np.sqrt(squared_distances(A, B).min(axis=1)).mean())


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    started = yield from study(settings, context)
    return (yield from train_and_draw(started, partial(drawing_of, settings, context), context))


def drawing_of(settings: Settings, context: Context, results: Results) -> Drawing:
    words = context.course.words
    data = results["data"]
    draws = gaussians(settings.sample, (SHOWN, 2))
    covered = {name: f"{share:.0%}" for name, share in results["covered"].items()}
    columns, rows = [], []
    for name, net in results["nets"].items():
        title = words(f"unmixing.{name}")
        plot, class_keys = codes_plot(results["codes"][name][:PLOTTED], draws, data, words)
        columns.append(captioned(title, plot, strip(data, net.decode(draws), words, SHOWN // 2)))
        rows.append([title, covered[name], f"{results['distance'][name]:.1f}"])
    keys = [
        *class_keys,  # They are the same for both charts.
        Key("outline", words("switching.prior")),
        Key("dot own", words("inventing.drawn")),
    ]
    head = ["", words("inventing.covered"), words("inventing.distance")]
    slots: dict[str, str] = {
        "plot": tag("div", *columns, class_="pair spaced"),
        "legend": legend(keys),
        "table": table(words("inventing.caption", count=MEASURED), head, rows),
        "verdict": join([words("inventing.verdict", **covered)]),
    }
    return Drawing(slots, quick=True)


def codes_plot(codes: Array, draws: Array, data: Data, words: Words) -> tuple[str, list[Key]]:
    """A chart of the training codes, the prior and the draws from it, and the classes' keys."""
    frame = frame_around(np.vstack([codes, ALWAYS_IN_VIEW]), "square", equal=True)
    marks, keys = training_marks(frame, codes, data, words)
    axes = frame.axes(words("switching.unit", index=1), words("switching.unit", index=2), most=5)
    canvas = frame.canvas(marks, prior_circle(frame), frame.dots(draws, "dot fresh"))
    plot = chart(frame, words("inventing.plot"), axes, canvas)
    return plot.html(), [key for key in keys if key.kind]
