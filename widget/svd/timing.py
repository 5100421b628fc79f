"""Which route is faster: both, timed here and now, from tall tables to wide ones."""

from dataclasses import dataclass
from time import perf_counter

from dimred import fit_pca
from dimred.checks import Array
from dimred.rng import uniforms

from ..draw.markup import join, table
from ..figure import Drawing, Session, Work
from ..rules import Number, setting
from .settings import FigureSettings

SHAPES = ((5000, 20), (1000, 80), (200, 200), (80, 400), (40, 700))
REPEATS = 3


@dataclass(frozen=True)
class Settings(FigureSettings):
    run: int = setting(0, Number(0, 10**9), "passing")  # Counts the presses of the button


def milliseconds(X: Array, method: str) -> float:
    began = perf_counter()
    fit_pca(X, 2, method)
    return 1000 * (perf_counter() - began)


def draw(s: Settings, session: Session) -> Work:
    words, rows = session.course.words, []
    for i, (n, d) in enumerate(SHAPES):
        rows.append([f"{n:,} × {d:,}", "–", "–", "–"])
        X = uniforms(i, n * d).reshape(n, d)
        times: list[list[float]] = []
        while s.run and not session.stopped and len(times) < REPEATS:
            yield {"progress": (i + len(times) / REPEATS) / len(SHAPES)}
            times.append([milliseconds(X, method) for method in ("eigh", "svd")])
        if len(times) == REPEATS:
            eigh, svd = (sorted(column)[REPEATS // 2] for column in zip(*times, strict=True))
            faster = words("timing.covariance" if eigh < svd else "timing.svd")
            ratio = max(eigh, svd) / max(min(eigh, svd), 0.01)
            rows[-1][1:] = [f"{eigh:.1f}", f"{svd:.1f}", f"{faster} {ratio:.1f}×"]
    head = [words(f"timing.{name}") for name in ("shape", "covariance", "svd", "faster")]
    verdict = words("timing.done" if s.run else "timing.waiting")
    return Drawing(
        {"table": table(words("timing.caption"), head, rows), "verdict": join([verdict])},
        keep=False,
    )
