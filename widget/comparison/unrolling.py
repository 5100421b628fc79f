"""Whether a network's code has unrolled the swiss roll. A small error does not show that."""

import numpy as np

from dimred.checks import Array

from ..engine.words import Note, note, percent
from .comparison import Comparison

WHOLE_TURN = 2 / 3  # From this curvature on, the sheet lies over itself.
NOT_UNROLLED_BELOW = 0.75  # A code that is in order, however unevenly spaced, explains more.


def share_explained(Z: Array, along: Array) -> float:
    """The share of the variance of `along` that the best direction in the codes Z explains."""
    Z, along = Z - Z.mean(axis=0), along - along.mean()
    direction, *_ = np.linalg.lstsq(Z, along, rcond=None)
    return float(((Z @ direction) ** 2).sum() / (along**2).sum())


def unrolling_notes(c: Comparison) -> list[Note]:
    """The sentence that the network has not unrolled the swiss roll, if its codes show that."""
    if c.network is None or c.data.along is None:
        return []
    if c.settings.plain_dataset != "swiss-roll" or c.settings.curvature < WHOLE_TURN:
        return []
    net, _, _ = c.network
    share = share_explained(net.encode(c.data.train), c.data.along)
    if share >= NOT_UNROLLED_BELOW:
        return []
    return [note("verdict.not_unrolled", share=percent(share))]
