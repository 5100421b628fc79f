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
from ...engine.words import percent
from ..settings import LessonSettings

DOCUMENTS, WORDS, TOPICS, K = 300, 160, 4, 3


@dataclass(frozen=True)
class Settings(LessonSettings):
    density: int = setting(8, Number(4, 40))


def word_counts(length: int) -> Sparse:
    """Made-up documents. Each draws most words from its topic's share of the vocabulary."""
    which, stray = uniforms(11, 2 * length * DOCUMENTS).reshape(length, 2, -1).transpose(1, 2, 0)
    topic = (np.arange(DOCUMENTS) / DOCUMENTS) ** 1.5 * TOPICS // 1
    usual = (topic[:, None] + which**3) / TOPICS  # Cubed, since a few words do most of the work
    word = (WORDS * np.where(stray < 0.25, which, usual)).astype(np.intp)
    places, counts = np.unique(np.arange(DOCUMENTS)[:, None] * WORDS + word, return_counts=True)
    return Sparse(places // WORDS, places % WORDS, counts.astype(float), (DOCUMENTS, WORDS))


def draw(s: Settings, context: Context) -> Drawing:
    words, X = context.course.words, word_counts(s.density)
    implicit = sparse_svd(X, K, centre=True)

    dense = np.zeros(X.shape)  # Only for the comparison
    dense[X.rows, X.columns] = X.values
    pca, centred = fit_pca(dense, K), dense - dense.mean(axis=0)
    gap = np.abs(implicit.V - pca.components).max()

    def pattern(name: str, M: Array) -> Markup:
        count = np.count_nonzero(M)
        told = words("sparse.pattern", share=percent(count / M.size))
        return captioned(words(f"sparse.{name}"), picture(png(1.0 * (M.T == 0), GREYS, 6), told))

    costs = [  # A stored non-zero takes 8 bytes, and 4 for each of its row and column.
        [words("sparse.before"), f"{len(X.values):,}", f"{16 * len(X.values):,}"],
        [words("sparse.after"), f"{np.count_nonzero(centred):,}", f"{centred.nbytes:,}"],
    ]
    values = [
        [words("sparse.dense"), *(f"{v:.6f}" for v in pca.eigenvalues[:K])],
        [words("sparse.implicit"), *(f"{v:.6f}" for v in implicit.sigma**2 / DOCUMENTS)],
    ]
    slots = {
        "before": pattern("before", dense),
        "after": pattern("after", centred),
        "costs": table(
            words("sparse.costs", m=DOCUMENTS, n=WORDS),
            ["", words("sparse.count"), words("sparse.bytes")],
            costs,
        ),
        "table": table(words("sparse.values"), ["", "λ₁", "λ₂", "λ₃"], values),
        "verdict": join([words("sparse.verdict", k=K, digits=min(6, int(-np.log10(gap + 1e-16))))]),
    }
    return Drawing({**slots})
