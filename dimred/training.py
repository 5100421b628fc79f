"""The training loop: forward, backward and one step of Adam, over and over."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .adam import Adam, cosine_decay
from .autoencoder import Autoencoder
from .batching import batches
from .checks import Array, check_whole
from .divergence import DivergenceCheck
from .loss import SquaredError
from .options import Options, same_arguments_as
from .wiring import training_network, untrained_model


@dataclass(eq=False, repr=False)
class Training(Options):
    """A training run that can pause. Its arguments are listed in options.py."""

    def __post_init__(self) -> None:
        self.check()
        self.step = 0
        self.model = untrained_model(self)
        self.gradient = np.zeros_like(self.model.theta)
        self.network = training_network(self.model, self.gradient, self)
        self.loss = SquaredError(self.batch_size)
        self.adam = Adam(self.model.theta)
        X, target = self.scaled_rows(self.model.scaling)
        self.batches = batches(X, target, self.batch_size, self.seed)
        self.divergence = DivergenceCheck(self.model, X, target, self)

    def advance(self, steps: int | None = None) -> None:
        """Take that many more steps, or all that remain."""
        if steps is None:
            steps = self.steps
        check_whole("steps", steps, 1)
        last = min(self.step + steps, self.steps)
        with np.errstate(over="ignore", invalid="ignore"):
            for t in range(self.step + 1, last + 1):
                x, target = next(self.batches)
                y = self.network.forward(x)
                self.network.backward(self.loss.backward(y, target))  # It fills `gradient`.
                alpha = cosine_decay(self.rate, t, self.steps) if self.decay else self.rate
                self.adam.step(self.gradient, alpha)
            self.step = last
            self.divergence.check(self.step)

    @property
    def done(self) -> bool:
        return self.step == self.steps

    def snapshot(self) -> Autoencoder:
        """A copy of the model as it is now, which later steps do not change."""
        return self.model._replace(theta=self.model.theta.copy())


@same_arguments_as(Training)
def fit_autoencoder(X: Array, k: int = 1, **options: Any) -> Autoencoder:
    """Train on the rows of X (n, d) to the end."""
    training = Training(X, k, **options)
    training.advance()
    return training.snapshot()
