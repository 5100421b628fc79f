"""What the numbers say, in words. It claims nothing that the table does not show."""

import numpy as np

from ..words import Note, note
from .comparison import Comparison

WINS_BELOW, LOSES_ABOVE = 0.8, 1.2  # The autoencoder's fresh error over PCA's
MATCH = 0.001


def verdict(c: Comparison) -> list[Note]:
    notes = linear_verdict(c) if c.recipe.activation == "linear" else bent_verdict(c)
    if c.step < c.recipe.steps:
        notes.insert(0, note("verdict.paused", step=c.step, steps=c.recipe.steps))
    return notes


def linear_verdict(c: Comparison) -> list[Note]:
    pairs = [(p, a) for p, a in zip(*c.errors.values(), strict=True) if p is not None]
    if all(c.show(p) == c.show(a) or abs(p - a) < rounding(c) for p, a in pairs):
        return [note("verdict.equal")]
    if all(abs(a - p) <= MATCH * p for p, a in pairs):
        return [note("verdict.close")]
    narrow = min(c.recipe.hidden) < c.recipe.k
    return [note("verdict.narrow" if narrow else "verdict.undertrained")]


def bent_verdict(c: Comparison) -> list[Note]:
    pca, net = c.errors.values()
    if pca.fresh is None or net.fresh is None:
        return [note("verdict.no_fresh", pca=c.show(pca.train), autoencoder=c.show(net.train))]

    ratio = net.fresh / max(pca.fresh, rounding(c))
    if c.show(pca.fresh) == c.show(net.fresh) or WINS_BELOW <= ratio <= LOSES_ABOVE:
        outcome = note("verdict.tie")
    elif c.data.source and within_sampling_error(c):
        outcome = note("verdict.sampling", rows=len(c.data.fresh))
    elif ratio < 1:
        outcome = note("verdict.autoencoder", times=times(1 / max(ratio, 1e-12)))
    elif pca.fresh <= rounding(c):
        outcome = note("verdict.exact")
    else:
        outcome = note("verdict.pca", times=times(ratio))

    # PCA's own gap between training and fresh error shows how much is luck of the draw.
    visible = c.show(net.fresh) != c.show(net.train) and net.fresh > net.train
    reversal = outcome.key == "verdict.pca"
    wide_gap = net.fresh * pca.train > 2 * net.train * pca.fresh
    overfits = visible and net.train < pca.train and (reversal or wide_gap)
    return [outcome, note("verdict.overfit")] if overfits else [outcome]


def within_sampling_error(c: Comparison) -> bool:
    """Whether the mean of the row-by-row differences is within two standard errors of 0."""
    gaps = (c.squared["autoencoder"] - c.squared["pca"])[len(c.data.train) :]
    gaps = gaps / (np.abs(gaps).max() or 1.0)  # Squaring them again must not overflow.
    return len(gaps) < 2 or bool(abs(gaps.mean()) <= 2 * gaps.std(ddof=1) / len(gaps) ** 0.5)


def rounding(c: Comparison) -> float:
    """An error this small is floating-point dust."""
    return 1e-20 * float(c.pca.eigenvalues.sum()) or 1e-300


def times(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
