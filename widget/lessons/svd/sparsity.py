"""Sparsity: centring fills a word-count matrix in, unless it is left implicit."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from dimred import Sparse, fit_pca, sparse_svd
from dimred.checks import Array
from dimred.rng import uniforms

from ...draw.bitmap import GREYS, picture, png
from ...draw.markup import captioned, join, table
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import Words, percent
from ..settings import LessonSettings

DOCUMENTS, WORDS, TOPICS = 300, 160, 4
K = 3  # The directions that tell four topics apart
TOPIC_SKEW = 1.5  # Makes the topics differ in size, so that their eigenvalues differ too
STRAY_SHARE = 0.25  # Of a document's words, which come from the whole vocabulary
BYTES_PER_NON_ZERO = 16  # 8 for the value, and 4 for each of its row and column
DIGITS_SHOWN = 6


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    density: int = setting(8, Number(4, 40))


def word_counts(length: int) -> Sparse:
    """Made-up documents. Each draws most words from its topic's share of the vocabulary."""
    which, stray = uniforms(11, 2 * length * DOCUMENTS).reshape(length, 2, -1).transpose(1, 2, 0)
    topic = np.floor((np.arange(DOCUMENTS) / DOCUMENTS) ** TOPIC_SKEW * TOPICS)
    usual = (topic[:, None] + which**3) / TOPICS  # Cubed, since a few words do most of the work
    word = (WORDS * np.where(stray < STRAY_SHARE, which, usual)).astype(np.intp)
    places, counts = np.unique(np.arange(DOCUMENTS)[:, None] * WORDS + word, return_counts=True)
    return Sparse(places // WORDS, places % WORDS, counts.astype(float), (DOCUMENTS, WORDS))


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    X = word_counts(settings.density)
    implicit = sparse_svd(X, K, centre=True)

    dense = np.zeros(X.shape)  # Only for the comparison
    dense[X.rows, X.columns] = X.values
    centred = dense - dense.mean(axis=0)
    pca = fit_pca(dense, K)
    gap = np.abs(implicit.V - pca.components).max()
    agreeing_digits = min(DIGITS_SHOWN, int(-np.log10(gap + 1e-16)))  # The gap may be 0.

    eigenvalues = [
        eigenvalue_row(words("sparse.dense"), pca.eigenvalues[:K]),
        eigenvalue_row(words("sparse.implicit"), implicit.sigma**2 / DOCUMENTS),
    ]
    slots: dict[str, str] = {
        "before": pattern(words("sparse.before"), dense, words),
        "after": pattern(words("sparse.after"), centred, words),
        "costs": costs_table(X, centred, words),
        "table": table(words("sparse.values"), ["", "λ₁", "λ₂", "λ₃"], eigenvalues),
        "verdict": join([words("sparse.verdict", k=K, digits=agreeing_digits)]),
    }
    return Drawing(slots)


def eigenvalue_row(name: str, eigenvalues: Array) -> list[str]:
    return [name, *(f"{value:.{DIGITS_SHOWN}f}" for value in eigenvalues)]


def pattern(caption: str, M: Array, words: Words) -> Markup:
    """A picture of a matrix, black wherever it is not zero."""
    description = words("sparse.pattern", share=percent(np.count_nonzero(M) / M.size))
    shades = np.where(M.T == 0, 1.0, 0.0)
    return captioned(caption, picture(png(shades, GREYS, effort=6), description))


def costs_table(X: Sparse, centred: Array, words: Words) -> Markup:
    """The non-zeros and the bytes that it takes to store the matrix, before centring and after."""
    count = len(X.values)
    rows = [
        [words("sparse.before"), f"{count:,}", f"{BYTES_PER_NON_ZERO * count:,}"],
        [words("sparse.after"), f"{np.count_nonzero(centred):,}", f"{centred.nbytes:,}"],
    ]
    head = ["", words("sparse.count"), words("sparse.bytes")]
    return table(words("sparse.costs", m=DOCUMENTS, n=WORDS), head, rows)
