"""Which route is more exact: a cloud so thin that squaring loses its thickness."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dimred import fit_pca
from dimred.checks import Array
from dimred.rng import uniforms

from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...draw.ticks import log_axis, named_axis
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ..settings import LessonSettings

THINNEST = 13
FRAME = Frame((-0.4, THINNEST + 0.4), (-16.5, 1))
ROUTES = {"eigh": "pca", "svd": "autoencoder"}  # With the class of line that draws each


@dataclass(frozen=True)
class Settings(LessonSettings):
    smallness: int = setting(4, Number(0, THINNEST))


def thin_cloud(smallness: int, n: int = 100) -> Array:
    """Centred and tilted, with spreads of exactly 1 and 10⁻ˢ along its two axes."""
    draws = uniforms(3, 2 * n).reshape(n, 2)
    U, _ = np.linalg.qr(draws - draws.mean(axis=0))
    return np.asarray(U * np.sqrt(n) * [1, 10.0**-smallness] @ [[0.8, 0.6], [-0.6, 0.8]])


@cache
def thickness(smallness: int, method: str) -> float:
    """The small spread, as one route finds it."""
    return float(np.sqrt(fit_pca(thin_cloud(smallness), 2, method).eigenvalues[1]))


def miss(smallness: int, method: str) -> float:
    """As a share of the true value."""
    return abs(thickness(smallness, method) * 10.0**smallness - 1)


def draw(s: Settings, context: Context) -> Drawing:
    words, stops = context.course.words, range(THINNEST + 1)
    names = [words("timing.covariance"), words("timing.svd")]
    lines, rings, rows = [], [], [[words("precision.true"), f"{10.0**-s.smallness:.5e}", "–"]]
    for name, (method, kind) in zip(names, ROUTES.items(), strict=True):
        P = np.column_stack([stops, np.log10(np.clip([miss(i, method) for i in stops], 1e-16, 1))])
        lines.append(FRAME.line(P, kind))
        rings.append(FRAME.circle(P[s.smallness], 5, "ring"))
        digits = int(-P[s.smallness, 1])
        rows.append([name, f"{thickness(s.smallness, method):.5e}", str(digits)])

    across = named_axis(words("precision.across"), *FRAME.x, list(stops[::2]))
    axes = FRAME.axes(across, log_axis(words("precision.up"), *FRAME.y))
    lost = miss(s.smallness, "eigh") > 0.1
    slots = {
        "plot": chart(FRAME, words("precision.chart"), axes, FRAME.canvas(*lines), *rings).html(),
        "legend": legend(map(Key, ROUTES.values(), names)),
        "table": table(
            words("precision.caption"),
            ["", words("precision.found"), words("precision.digits")],
            rows,
        ),
        "verdict": join([words("precision.lost" if lost else "precision.kept")]),
    }
    # Rounding errors differ between machines, so these numbers are never taken from a cache.
    return Drawing({**slots}, keep=False)
