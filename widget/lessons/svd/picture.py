"""Rank k of a picture."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dimred import SVD, truncated_svd
from dimred.checks import Array

from ...draw.bitmap import GREYS, picture, png, signed_png
from ...draw.chart import Frame, chart
from ...draw.markup import captioned, join, table, tag
from ...draw.ticks import linear_axis, log_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Upload
from ...engine.settings import Choice, Number, setting
from ...engine.words import InputError, Words, percent
from ..settings import LessonSettings
from .scene import SIDE, landscape, noise

BLOCK = 16  # A rebuild is kept at every 16th rank, so that a redraw adds 15 terms at most.


@dataclass(frozen=True)
class Settings(LessonSettings):
    rank: int = setting(10, Number(1, SIDE), "view")
    picture: str = setting("scene", Choice(("scene", "noise")))


class Factorised(NamedTuple):
    source: str | Upload
    address: str  # The original, as a PNG
    svd: SVD
    partial: list[Array]  # The rebuilds of rank 0, BLOCK, 2 BLOCK, ...

    def rebuild(self, k: int) -> Array:
        return self.partial[k // BLOCK] + terms(self.svd, k - k % BLOCK, k).rebuild()


def terms(svd: SVD, start: int, end: int) -> SVD:
    return SVD(*(factor[..., start:end] for factor in svd))


def shades(source: str | Upload) -> Array:
    if isinstance(source, str):
        return landscape() if source == "scene" else noise()
    pixels = np.frombuffer(source.data, np.uint8).reshape(-1, source.width, 4) / 255
    if min(pixels.shape[:2]) < 2:
        raise InputError("problem.tiny")
    grey, opacity = pixels[..., :3] @ [0.299, 0.587, 0.114], pixels[..., 3]
    return np.asarray(grey * opacity + (1 - opacity))  # On white paper


def factorise(source: str | Upload) -> Factorised:
    X = shades(source)
    svd, partial = truncated_svd(X, min(X.shape)), [np.zeros_like(X)]
    for start in range(0, len(svd.sigma), BLOCK):
        partial.append(partial[-1] + terms(svd, start, start + BLOCK).rebuild())
    return Factorised(source, png(X, GREYS, 6), svd, partial)


def shares(sigma: Array, k: int) -> tuple[float, float]:
    """How much of Σσ, and of Σσ², the first k hold."""
    total, squares = sigma.sum(), (sigma**2).sum()
    return (sigma[:k].sum() / total, (sigma[:k] ** 2).sum() / squares) if total else (1.0, 1.0)


def numbers(s: Settings, course: Course) -> dict[str, float]:
    of_sum, of_squares = shares(factorise(s.picture).svd.sigma, s.rank)
    return {"share_of_sum": of_sum, "share_of_squares": of_squares}


def draw(s: Settings, context: Context) -> Drawing:
    words, source = context.course.words, context.upload or s.picture
    if "picture" not in context.kept or context.kept["picture"].source != source:
        context.kept["picture"] = factorise(source)
    f: Factorised = context.kept["picture"]
    m, n, sigma = len(f.svd.U), len(f.svd.V), f.svd.sigma
    k = min(s.rank, len(sigma))

    stored, (of_sum, of_squares) = k * (m + n + 1), shares(sigma, k)
    rows = [
        [words("picture.stored"), f"{stored:,} / {m * n:,} = {stored / (m * n):.0%}"],
        [words("picture.sum"), percent(of_sum)],
        [words("picture.squares"), percent(of_squares)],
    ]
    rebuilt = words("picture.rebuilt", k=k)
    verdict = "picture.saves" if stored < m * n else "picture.costs"
    slots = {
        "original": captioned(
            words("picture.original"), picture(f.address, words("picture.size", m=m, n=n))
        ),
        "rebuilt": captioned(
            rebuilt, picture(png(f.rebuild(k), GREYS, 1), words("picture.size", m=m, n=n))
        ),
        "factors": factors(terms(f.svd, 0, k), words),
        "spectrum": spectrum(sigma, k, words),
        "table": table(words("picture.caption"), ["", rebuilt], rows),
        "verdict": join([words(verdict, k=k, share=f"{stored / (m * n):.0%}")]),
    }
    return Drawing({**slots}, controls={"rank": {"max": len(sigma), "value": k}}, keep=False)


def factors(svd: SVD, words: Words) -> Markup:
    """U, Σ and Vᵀ, each drawn to shape inside the outline of its full size."""
    (m, k), n = svd.U.shape, len(svd.V)
    r, gap = min(m, n), 24

    def factor(name: str, x: int, full: tuple[int, int], *content: str) -> Markup:
        outline = tag("rect", width=full[0], height=full[1], class_="outline")
        label = tag("text", name, x=full[0] / 2, y=full[1] / 2, dy=12, class_="name middle halo")
        return tag("g", outline, *content, label, transform=f"translate({x} 1)")

    def image(M: Array) -> Markup:
        return tag("image", href=signed_png(M), width=M.shape[1], height=len(M))

    diagonal = (
        tag("rect", width=k, height=k, class_="bar"),
        tag("path", d=f"M0 0L{k} {k}", class_="cursor"),
    )
    caption = words("picture.factors", m=m, n=n, k=k)
    drawing = tag(
        "svg",
        factor("U", 1, (r, m), image(svd.U)),
        factor("Σ", r + gap, (r, r), *diagonal),
        factor("Vᵀ", 2 * (r + gap), (n, r), image(svd.V.T)),
        viewBox=f"0 0 {2 * (r + gap) + n + 1} {m + 2}",
        class_="factors",
        aria_hidden="true",
    )
    return captioned(caption, drawing)


def spectrum(sigma: Array, k: int, words: Words) -> Markup:
    top = np.log10(sigma[0] or 1.0)
    P = np.column_stack(
        [np.arange(1, len(sigma) + 1), np.log10(np.maximum(sigma, 10 ** (top - 5)))]
    )
    frame = Frame((0, len(sigma) + 1), (float(top) - 5.1, float(top) + 0.2))
    axes = frame.axes(linear_axis("j", *frame.x), log_axis(words("picture.spectrum"), *frame.y))
    marks = frame.canvas(frame.line(P, "cursor faint"), frame.line(P[:k], "autoencoder"))
    told = words("picture.chart", first=f"{sigma[0]:.3g}", k=k, last=f"{sigma[k - 1]:.3g}")
    return chart(frame, told, axes, marks, frame.circle(P[k - 1], 5, "ring")).html()
