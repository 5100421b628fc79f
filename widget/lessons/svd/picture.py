"""A picture, rebuilt from the first k terms of its SVD."""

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
BRIGHTNESS = [0.299, 0.587, 0.114]  # Of red, green and blue, by ITU-R BT.601
FACTOR_GAP = 24  # Between the drawings of U, Σ and Vᵀ
DECADES = 5  # The chart shows singular values down to this many powers of ten below the first.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    rank: int = setting(10, Number(1, SIDE), "view")
    picture: str = setting("scene", Choice(("scene", "noise")))


class Factorised(NamedTuple):
    """A picture's full SVD, with what makes any rank quick to rebuild."""

    source: str | Upload
    address: str  # The original, as a PNG
    svd: SVD
    partial: list[Array]  # The rebuilds of rank 0, BLOCK, 2 BLOCK, ...

    def rebuild(self, k: int) -> Array:
        return self.partial[k // BLOCK] + terms(self.svd, k - k % BLOCK, k).rebuild()


def terms(svd: SVD, start: int, end: int) -> SVD:
    """The terms of an SVD from `start` up to, but not including, `end`."""
    return SVD(*(factor[..., start:end] for factor in svd))


def shades(source: str | Upload) -> Array:
    """A built-in or uploaded picture as a matrix, from 0 (black) to 1 (white)."""
    if isinstance(source, str):
        return landscape() if source == "scene" else noise()
    pixels = np.frombuffer(source.data, np.uint8).reshape(-1, source.width, 4) / 255
    if min(pixels.shape[:2]) < 2:
        raise InputError("problem.tiny")
    grey = pixels[..., :3] @ BRIGHTNESS
    opacity = pixels[..., 3]
    return np.asarray(grey * opacity + (1 - opacity))  # On white paper


def factorise(source: str | Upload) -> Factorised:
    X = shades(source)
    svd = truncated_svd(X, min(X.shape))
    partial = [np.zeros_like(X)]
    for start in range(0, len(svd.sigma), BLOCK):
        partial.append(partial[-1] + terms(svd, start, start + BLOCK).rebuild())
    return Factorised(source, png(X, GREYS, effort=6), svd, partial)


def shares(sigma: Array, k: int) -> tuple[float, float]:
    """How much of Σσ, and of Σσ², the first k hold."""
    if sigma.sum() == 0:
        return 1.0, 1.0
    return sigma[:k].sum() / sigma.sum(), (sigma[:k] ** 2).sum() / (sigma**2).sum()


def numbers(settings: Settings, course: Course) -> dict[str, float]:
    of_sum, of_squares = shares(factorise(settings.picture).svd.sigma, settings.rank)
    return {"share_of_sum": of_sum, "share_of_squares": of_squares}


def factorise_once(source: str | Upload, context: Context) -> Factorised:
    """Factorise a picture, unless it is the one that the last request factorised."""
    if "picture" not in context.kept or context.kept["picture"].source != source:
        context.kept["picture"] = factorise(source)
    factorised: Factorised = context.kept["picture"]
    return factorised


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    factorised = factorise_once(context.upload or settings.picture, context)
    U, sigma, V = factorised.svd
    m, n = len(U), len(V)
    k = min(settings.rank, len(sigma))

    stored = k * (m + n + 1)
    stored_share = f"{stored / (m * n):.0%}"
    of_sum, of_squares = shares(sigma, k)
    rows = [
        [words("picture.stored"), f"{stored:,} / {m * n:,} = {stored_share}"],
        [words("picture.sum"), percent(of_sum)],
        [words("picture.squares"), percent(of_squares)],
    ]
    title = words("picture.rebuilt", k=k)
    size = words("picture.size", m=m, n=n)
    rebuilt = png(factorised.rebuild(k), GREYS, effort=1)  # It is made at each move of the slider.
    verdict = "picture.saves" if stored < m * n else "picture.costs"
    slots: dict[str, str] = {
        "original": captioned(words("picture.original"), picture(factorised.address, size)),
        "rebuilt": captioned(title, picture(rebuilt, size)),
        "factors": factors(terms(factorised.svd, 0, k), words),
        "spectrum": spectrum(sigma, k, words),
        "table": table(words("picture.caption"), ["", title], rows),
        "verdict": join([words(verdict, k=k, share=stored_share)]),
    }
    return Drawing(slots, controls={"rank": {"max": len(sigma), "value": k}}, keep=False)


def factors(svd: SVD, words: Words) -> Markup:
    """U, Σ and Vᵀ, each drawn to shape inside the outline of its full size."""
    m, k = svd.U.shape
    n = len(svd.V)
    r = min(m, n)
    stride = r + FACTOR_GAP

    def factor(name: str, x: int, full: tuple[int, int], *content: str) -> Markup:
        width, height = full
        outline = tag("rect", width=width, height=height, class_="outline")
        label = tag("text", name, x=width / 2, y=height / 2, dy=12, class_="name middle halo")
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
        factor("Σ", stride, (r, r), *diagonal),
        factor("Vᵀ", 2 * stride, (n, r), image(svd.V.T)),
        viewBox=f"0 0 {2 * stride + n + 1} {m + 2}",
        class_="factors",
        aria_hidden="true",
    )
    return captioned(caption, drawing)


def spectrum(sigma: Array, k: int, words: Words) -> Markup:
    """A chart of the singular values on a log scale, with the first k picked out."""
    top = float(np.log10(sigma[0] or 1.0))
    heights = np.log10(np.maximum(sigma, 10 ** (top - DECADES)))
    P = np.column_stack([np.arange(1, len(sigma) + 1), heights])
    frame = Frame((0, len(sigma) + 1), (top - (DECADES + 0.1), top + 0.2))
    axes = frame.axes(linear_axis("j", *frame.x), log_axis(words("picture.spectrum"), *frame.y))
    marks = frame.canvas(frame.line(P, "cursor faint"), frame.line(P[:k], "autoencoder"))
    description = words("picture.chart", first=f"{sigma[0]:.3g}", k=k, last=f"{sigma[k - 1]:.3g}")
    return chart(frame, description, axes, marks, frame.circle(P[k - 1], 5, "ring")).html()
