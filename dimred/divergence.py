"""Noticing that training has run away, so that a wrecked network is never handed back."""

import numpy as np

from .autoencoder import Autoencoder
from .checks import Array
from .loss import SquaredError
from .options import Options

ENOUGH_ROWS = 5000  # To tell a runaway error from an ordinary one
# Noise and the KL term may rightly push a network as far as answering with the mean, whose error
# is the targets' variance. This multiple of that leaves room for the draws' jitter.
VARIANT_ALLOWANCE = 1.5


class DivergedError(ArithmeticError):
    """The steps were so large that the error ran away."""


class DivergenceCheck:
    """Watches a model whose weights training changes in place. X and the target are scaled."""

    def __init__(self, model: Autoencoder, X: Array, target: Array, options: Options) -> None:
        self.model = model
        self.steps, self.rate = options.steps, options.rate
        stride = 1 + len(X) // ENOUGH_ROWS
        self.X, self.target = X[::stride], target[::stride]

        self.limit = self.error()  # To end worse than it began is to diverge.
        variance = target.var(axis=0).sum()
        if options.corrupt or options.beta:
            self.limit = max(self.limit, VARIANT_ALLOWANCE * variance)
        elif options.start is not None:  # It may lose some of a good start.
            self.limit = max(self.limit, variance)

    def error(self) -> float:
        rebuilt = self.model.rebuild_scaled(self.X)
        return SquaredError(len(self.X)).forward(rebuilt.T, self.target.T)

    def check(self, step: int) -> None:
        """Raise DivergedError if a weight is not finite, or the last step ends over the limit."""
        diverged = not np.isfinite(self.model.theta).all()
        if not diverged and step == self.steps:
            diverged = not self.error() <= self.limit  # NaN fails every comparison.
        if diverged:
            raise DivergedError(f"training diverged by step {step}; try a rate below {self.rate:g}")
