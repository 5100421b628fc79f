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

THINNEST = 13  # The slider ends at a thickness of ten to the minus this.
EXACT = 1e-16  # A float64 can show no smaller relative error.
LOST = 0.1  # With a larger relative error, not one digit is right.
ROTATION = [[0.8, 0.6], [-0.6, 0.8]]  # Mixes the thin direction into both columns
FRAME = Frame((-0.4, THINNEST + 0.4), (-16.5, 1))
ROUTES = {"eigh": "pca", "svd": "autoencoder"}  # With the class of line that draws each


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    smallness: int = setting(4, Number(0, THINNEST))


def thin_cloud(smallness: int, n: int = 100) -> Array:
    """Centred and tilted, with spreads of exactly 1 and 10⁻ˢ along its two axes."""
    draws = uniforms(3, 2 * n).reshape(n, 2)
    U, _ = np.linalg.qr(draws - draws.mean(axis=0))
    return np.asarray(U * np.sqrt(n) * [1, 10.0**-smallness] @ ROTATION)


@cache
def thickness(smallness: int, method: str) -> float:
    """The small spread, as one route finds it."""
    return float(np.sqrt(fit_pca(thin_cloud(smallness), 2, method).eigenvalues[1]))


def relative_error(smallness: int, method: str) -> float:
    """How far one route's thickness is from the true one, as a share of that."""
    return abs(thickness(smallness, method) * 10.0**smallness - 1)


def error_curve(method: str) -> Array:
    """Points (smallness, log₁₀ of the relative error), one for each stop of the slider."""
    stops = range(THINNEST + 1)
    errors = [relative_error(smallness, method) for smallness in stops]
    return np.column_stack([stops, np.log10(np.clip(errors, EXACT, 1))])


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    smallness = settings.smallness
    names = [words("timing.covariance"), words("timing.svd")]
    lines, rings = [], []
    rows = [[words("precision.true"), f"{10.0**-smallness:.5e}", "–"]]
    for name, (method, kind) in zip(names, ROUTES.items(), strict=True):
        curve = error_curve(method)
        lines.append(FRAME.line(curve, kind))
        rings.append(FRAME.circle(curve[smallness], 5, "ring"))
        right_digits = int(-curve[smallness, 1])
        rows.append([name, f"{thickness(smallness, method):.5e}", str(right_digits)])

    across = named_axis(words("precision.across"), *FRAME.x, list(range(0, THINNEST + 1, 2)))
    axes = FRAME.axes(across, log_axis(words("precision.up"), *FRAME.y))
    head = ["", words("precision.found"), words("precision.digits")]
    is_lost = relative_error(smallness, "eigh") > LOST
    slots: dict[str, str] = {
        "plot": chart(FRAME, words("precision.chart"), axes, FRAME.canvas(*lines), *rings).html(),
        "legend": legend(map(Key, ROUTES.values(), names)),
        "table": table(words("precision.caption"), head, rows),
        "verdict": join([words("precision.lost" if is_lost else "precision.kept")]),
    }
    # Rounding errors differ between machines, so these numbers are never taken from a cache.
    return Drawing(slots, keep=False)
