"""Where a denoising network sends each point of the plane."""

from dataclasses import dataclass

import numpy as np

from dimred import Training, fit_pca, make_points
from dimred.denoising import shrinkage
from dimred.rng import gaussians

from ...comparison.variants import linear_map
from ...draw.chart import chart
from ...draw.labels import arrows
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Choice, Number, setting
from ...explorer.plane import PARABOLA_FRAME as FRAME
from ..settings import LessonSettings
from .work import Found, train

X, CLEAN = make_points(noise=0.02, n=120), make_points(noise=0, n=300, fresh=True)
GRID = np.stack(np.meshgrid(np.linspace(-1.35, 1.35, 13), np.linspace(-0.8, 1.1, 9)), -1).reshape(
    -1, 2
)


@dataclass(frozen=True)
class Settings(LessonSettings):
    corrupt: float = setting(0.2, Number(0, 0.5, 0.05))
    network: str = setting("tanh", Choice(("tanh", "linear")))


def study(s: Settings, context: Context) -> Work[Found]:
    training = Training(X, 2, activation=s.network, hidden=(10,), corrupt=s.corrupt)
    yield from train(context, training)
    net, pca = training.model, fit_pca(X, 2)
    noisy, V = CLEAN + s.corrupt * gaussians(1, CLEAN.shape), pca.components
    before, after = (
        ((P - CLEAN) ** 2).sum(axis=1).mean() for P in (noisy, net.decode(net.encode(noisy)))
    )
    factors = {
        "formula": shrinkage(pca, s.corrupt),
        "trained": (V * (linear_map(net) @ V)).sum(axis=0),
    }
    return factors | {"net": net, "pca": pca, "before": float(before), "after": float(after)}


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words, found = context.course.words, (yield from study(s, context))
    net, pca = found["net"], found["pca"]
    marks = [
        FRAME.dots(X, "dot"),
        arrows(FRAME, GRID, net.decode(net.encode(GRID)), "miss autoencoder", 6),
    ]
    keys = [Key("dot", words("legend.train")), Key("miss autoencoder", words("arrows.key"))]
    if s.network == "linear":
        marks += [FRAME.line(pca.mean + np.outer([-9, 9], v), "pca") for v in pca.components.T]
        keys.append(Key("pca", words("cloud.axes")))
        caption, head = words("arrows.factors"), ["", "λ", "λ / (λ + σ²)", words("arrows.trained")]
        numbers = zip(pca.eigenvalues, found["formula"], found["trained"], strict=True)
        rows = [
            [words("wide.pc", index=j), *(f"{v:.3f}" for v in row)]
            for j, row in enumerate(numbers, 1)
        ]
    else:
        caption, head = words("arrows.errors"), ["", words("line.lost")]
        rows = [[words(f"arrows.{n}"), tag("td", f"{found[n]:.4f}")] for n in ("before", "after")]
    gain = f"{1 - found['after'] / found['before']:.0%}" if s.corrupt else ""
    told = words(f"arrows.{s.network}" if s.corrupt else "arrows.copies", share=gain)
    slots = {
        "plot": chart(
            FRAME, words("arrows.plot"), FRAME.axes("x", "y"), FRAME.canvas(*marks)
        ).html(),
        "legend": legend(keys),
        "table": table(caption, head, rows),
        "verdict": join([told]),
    }
    return Drawing({**slots}, quick=True)
