"""Which route is faster: both, timed here and now, from tall tables to wide ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from dimred import fit_pca
from dimred.checks import Array
from dimred.rng import uniforms

from ...draw.markup import join, table
from ...engine.figure import Context, Drawing, Work
from ...engine.messages import Answer, Slots, State
from ...engine.words import Words
from ..settings import LessonSettings

SHAPES = ((3000, 100), (1000, 80), (200, 200), (80, 400), (40, 700))
REPEATS = 3  # The fewest whose median ignores one slow run
SHORTEST_MS = 0.01  # A browser's coarse clock can give 0, which is no use to divide by.
TIE = 1.2  # Timings in a browser wander by nearly this much.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """This figure has no settings of its own."""


def milliseconds(X: Array, method: str) -> float:
    """How long one PCA takes by that route."""
    began = perf_counter()
    fit_pca(X, 2, method)
    return 1000 * (perf_counter() - began)


def row_for(eigh: float, svd: float, words: Words) -> list[str]:
    """The cells for one shape: both routes' times in milliseconds, and which was faster."""
    ratio = max(eigh, svd) / max(min(eigh, svd), SHORTEST_MS)
    faster = words("timing.covariance" if eigh < svd else "timing.svd")
    result = words("timing.tie") if ratio < TIE else f"{faster} {ratio:.1f}×"
    return [f"{eigh:.1f}", f"{svd:.1f}", result]


def slots(timed: list[list[str]], verdict: str, words: Words) -> Slots:
    """The table, with dashes for the shapes not yet timed, and the verdict of that key."""
    rows = []
    for i, (n, d) in enumerate(SHAPES):
        cells = timed[i] if i < len(timed) else ["–", "–", "–"]
        rows.append([f"{n:,} × {d:,}", *cells])
    head = [words(f"timing.{name}") for name in ("shape", "covariance", "svd", "faster")]
    return {"table": table(words("timing.caption"), head, rows), "verdict": join([words(verdict)])}


def draw(settings: Settings, context: Context) -> Drawing:
    return Drawing(slots([], "timing.waiting", context.course.words))


def run(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Time both routes on each shape, until all are done or the reader stops it."""
    words = context.course.words
    timed = []

    def time_shapes() -> Iterator[float]:
        for i, (n, d) in enumerate(SHAPES):
            X = uniforms(i, n * d).reshape(n, d)
            eigh, svd = [], []
            for repeat in range(REPEATS):
                yield (i + repeat / REPEATS) / len(SHAPES)
                eigh.append(milliseconds(X, "eigh"))
                svd.append(milliseconds(X, "svd"))
            timed.append(row_for(median(eigh), median(svd), words))

    yield from context.until_stopped(time_shapes())
    verdict = "timing.done" if len(timed) == len(SHAPES) else "timing.stopped"
    return {"type": "answer", "slots": slots(timed, verdict, words)}


def median(times: list[float]) -> float:
    """The middle of an odd number of times. The `statistics` module would be a larger download."""
    return sorted(times)[len(times) // 2]
