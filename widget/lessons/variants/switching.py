"""β trades error for a tidy code, and switches off each unit as it passes its eigenvalue."""

from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np

from dimred import Training, fit_pca, reconstruction_error
from dimred.checks import Array
from dimred.variational import Sampling, axis_lengths

from ...comparison.data import Data
from ...comparison.variants import decoder_columns
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...engine.words import Words
from ...explorer.classes import training_marks
from ..samples import need_table, whole_table
from ..settings import LessonSettings
from ..study import Results, Study, train_and_draw
from .prior import prior_circle

LENGTHS = Frame((0, 3.6), (-0.05, 1.9), "square")
CODES = Frame((-3.2, 3.2), (-3.2, 3.2), "square")
CURVE_POINTS = 145  # Enough to draw the steep end of a square root smoothly
FORMULA = "√(λ − β)"
STEPS = 3600  # Three times the usual, since a unit fades slowly when β is near its eigenvalue
DRAWS = np.array([[1.0, 1, -1, -1], [1, -1, 1, -1]])  # Four ε, with mean 0 and covariance I


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    beta: float = setting(0.3, Number(0.1, 3.5, 0.2))


def study(settings: Settings, context: Context) -> Work[Study]:
    """A linear variational network for the irises."""
    yield need_table(context.course, "iris")
    data = whole_table(context.course, "iris")
    training = exact_training(data.train, settings.beta)
    return Study([training], partial(measure, settings, data, training))


def exact_training(X: Array, beta: float) -> Training:
    """A linear variational network's training, on its loss averaged exactly over the noise.

    That loss depends on ε only through its mean and covariance, so giving each row all of DRAWS
    is as good as endless random draws. Random ones keep the weights jittering, and where β is near
    an eigenvalue the loss is so flat that the jitter switches an unused unit back on.
    """
    rows = np.tile(X, (DRAWS.shape[1], 1))
    training = Training(rows, 2, activation="linear", beta=beta, batch=len(rows), steps=STEPS)
    sampling_layer(training).noise = repeat(np.repeat(DRAWS, len(X), axis=1))
    return training


def sampling_layer(training: Training) -> Sampling:
    return next(layer for layer in training.network.layers if isinstance(layer, Sampling))


def measure(settings: Settings, data: Data, training: Training) -> Results:
    """Measure the decoder's columns, and the two parts of the loss."""
    net = training.model
    pca = fit_pca(data.train, 2)
    return {
        "data": data,
        "pca": pca,
        "codes": net.encode(data.train),
        "formula": axis_lengths(pca, settings.beta),
        "trained": np.linalg.norm(decoder_columns(net), axis=0),
        "error": reconstruction_error(net, data.train),
        "kl": sampling_layer(training).kl(),
    }


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    started = yield from study(settings, context)
    return (yield from train_and_draw(started, partial(drawing_of, settings, context), context))


def drawing_of(settings: Settings, context: Context, results: Results) -> Drawing:
    words = context.course.words
    codes, class_keys = codes_plot(results, words)
    keys = [
        Key("pca", FORMULA),
        Key("dot autoencoder", words("arrows.trained")),
        *class_keys,
        Key("outline", words("switching.prior")),
    ]
    verdict = words(
        "switching.verdict",
        count=int(np.count_nonzero(results["formula"])),
        error=f"{results['error']:.2f}",
        kl=f"{results['kl']:.2f}",
    )
    slots: dict[str, str] = {
        "plot": tag("div", lengths_plot(results, settings.beta, words), codes, class_="pair"),
        "legend": legend(keys),
        "table": lengths_table(results, words),
        "verdict": join([verdict]),
    }
    return Drawing(slots, quick=True)


def lengths_plot(results: Results, beta: float, words: Words) -> str:
    """A chart of the formula's lengths at every β, and the trained ones at this β."""
    betas = np.linspace(*LENGTHS.x, CURVE_POINTS)
    curves = np.array([axis_lengths(results["pca"], each) for each in betas]).T
    canvas = LENGTHS.canvas(
        *(LENGTHS.line(np.column_stack([betas, curve]), "pca") for curve in curves),
        LENGTHS.line(np.column_stack([[beta, beta], LENGTHS.y]), "cursor faint"),
        LENGTHS.dots(np.column_stack([[beta, beta], results["trained"]]), "dot autoencoder"),
    )
    axes = LENGTHS.axes("β", words("switching.length"), most=5)
    return chart(LENGTHS, words("switching.lengths"), axes, canvas).html()


def codes_plot(results: Results, words: Words) -> tuple[str, list[Key]]:
    """A chart of the codes, with the unit that varies more across, and the classes' keys."""
    Z = results["codes"]
    marks, keys = training_marks(CODES, Z[:, np.argsort(-Z.var(axis=0))], results["data"], words)
    axes = CODES.axes(words("switching.unit", index=1), words("switching.unit", index=2), most=5)
    canvas = CODES.canvas(marks, prior_circle(CODES))
    return chart(CODES, words("switching.codes"), axes, canvas).html(), keys


def lengths_table(results: Results, words: Words) -> str:
    """For each unit: its eigenvalue, and its length by the formula and as trained."""
    columns = (results["pca"].eigenvalues, results["formula"], results["trained"])
    rows = [
        [words("switching.unit", index=j + 1), *(f"{column[j]:.2f}" for column in columns)]
        for j in range(2)
    ]
    return table(words("switching.caption"), ["", "λ", FORMULA, words("arrows.trained")], rows)
