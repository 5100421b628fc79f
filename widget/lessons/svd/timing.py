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
REPEATS = 3
TIE = 1.2  # Timings in a browser wander by nearly this much.


@dataclass(frozen=True)
class Settings(LessonSettings):
    pass


def milliseconds(X: Array, method: str) -> float:
    began = perf_counter()
    fit_pca(X, 2, method)
    return 1000 * (perf_counter() - began)


def row_for(eigh: float, svd: float, words: Words) -> list[str]:
    ratio = max(eigh, svd) / max(min(eigh, svd), 0.01)
    faster = words("timing.covariance" if eigh < svd else "timing.svd")
    told = words("timing.tie") if ratio < TIE else f"{faster} {ratio:.1f}×"
    return [f"{eigh:.1f}", f"{svd:.1f}", told]


def slots(timed: list[list[str]], verdict: str, words: Words) -> Slots:
    found = timed + [["–"] * 3] * (len(SHAPES) - len(timed))
    rows = [[f"{n:,} × {d:,}", *cells] for (n, d), cells in zip(SHAPES, found, strict=True)]
    head = [words(f"timing.{name}") for name in ("shape", "covariance", "svd", "faster")]
    return {"table": table(words("timing.caption"), head, rows), "verdict": join([words(verdict)])}


def draw(s: Settings, context: Context) -> Drawing:
    return Drawing(slots([], "timing.waiting", context.course.words))


def run(s: Settings, values: State, context: Context) -> Work[Answer]:
    words, timed = context.course.words, []

    def measure() -> Iterator[float]:
        for i, (n, d) in enumerate(SHAPES):
            X, times = uniforms(i, n * d).reshape(n, d), []
            for turn in range(REPEATS):
                yield (i + turn / REPEATS) / len(SHAPES)
                times.append([milliseconds(X, method) for method in ("eigh", "svd")])
            eigh, svd = (sorted(column)[REPEATS // 2] for column in zip(*times, strict=True))
            timed.append(row_for(eigh, svd, words))

    yield from context.until_stopped(measure())
    verdict = "timing.done" if len(timed) == len(SHAPES) else "timing.stopped"
    return {"type": "answer", "slots": slots(timed, verdict, words)}
