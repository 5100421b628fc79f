"""β trades error for a tidy code, and switches off each unit as it passes its eigenvalue."""

from dataclasses import dataclass

import numpy as np

from dimred import Training, fit_pca, reconstruction_error
from dimred.variational import Sampling, axis_lengths

from ...comparison.variants import decoder_columns
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...explorer.classes import training_marks
from ..samples import whole_table
from ..settings import LessonSettings
from .work import Found, train

LENGTHS, CODES = Frame((0, 3.6), (-0.05, 1.9), "square"), Frame((-3.2, 3.2), (-3.2, 3.2), "square")


@dataclass(frozen=True)
class Settings(LessonSettings):
    beta: float = setting(0.3, Number(0.1, 3.5, 0.2))


def study(s: Settings, context: Context) -> Work[Found]:
    yield {"type": "need", "file": "data-iris"}
    data = whole_table(context.course, "iris")
    yield from train(context, training := Training(data.train, 2, activation="linear", beta=s.beta))
    net, pca = training.model, fit_pca(data.train, 2)
    sampling = next(layer for layer in training.network.layers if isinstance(layer, Sampling))
    return {
        "data": data,
        "pca": pca,
        "codes": net.encode(data.train),
        "formula": axis_lengths(pca, s.beta),
        "trained": np.linalg.norm(decoder_columns(net), axis=0),
        "error": reconstruction_error(net, data.train),
        "kl": sampling.kl(),
    }


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words, found = context.course.words, (yield from study(s, context))
    pca, Z, betas = found["pca"], found["codes"], np.linspace(0, 3.6, 145)
    curves = np.array([axis_lengths(pca, beta) for beta in betas]).T
    lengths = LENGTHS.canvas(
        *(LENGTHS.line(np.column_stack([betas, curve]), "pca") for curve in curves),
        LENGTHS.line(np.column_stack([[s.beta] * 2, LENGTHS.y]), "cursor faint"),
        LENGTHS.dots(np.column_stack([[s.beta] * 2, found["trained"]]), "dot autoencoder"),
    )
    marks, keys = training_marks(CODES, Z[:, np.argsort(-Z.var(axis=0))], found["data"], words)
    units = [words("switching.unit", index=j) for j in (1, 2)]
    plots = (
        chart(
            LENGTHS,
            words("switching.lengths"),
            LENGTHS.axes("β", words("switching.length"), 5),
            lengths,
        ),
        chart(
            CODES,
            words("switching.codes"),
            CODES.axes(units[0], units[1], 5),
            CODES.canvas(marks, prior(CODES)),
        ),
    )
    numbers = zip(units, pca.eigenvalues, found["formula"], found["trained"], strict=False)
    rows = ([unit, *(f"{v:.2f}" for v in row)] for unit, *row in numbers)
    costs = {"error": f"{found['error']:.2f}", "kl": f"{found['kl']:.2f}"}
    told = words("switching.verdict", count=int(np.count_nonzero(found["formula"])), **costs)
    lines = [Key("pca", "√(λ − β)"), Key("dot autoencoder", words("arrows.trained"))]
    slots = {
        "plot": tag("div", *(plot.html() for plot in plots), class_="pair"),
        "legend": legend([*lines, *keys, Key("outline", words("switching.prior"))]),
        "table": table(
            words("switching.caption"), ["", "λ", "√(λ − β)", words("arrows.trained")], rows
        ),
        "verdict": join([told]),
    }
    return Drawing({**slots}, quick=True)


def prior(frame: Frame) -> str:
    """A circle at two standard deviations."""
    turn = np.linspace(0, 2 * np.pi, 49)
    return frame.line(2 * np.column_stack([np.cos(turn), np.sin(turn)]), "outline")
