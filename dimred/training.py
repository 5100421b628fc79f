"""Fitting an autoencoder by gradient descent, in runs of steps that can pause."""

from collections.abc import Iterator, Sequence
from itertools import count, repeat
from typing import TypedDict, Unpack

import numpy as np

from .activations import Activation, check_activation
from .adam import Adam, cosine_decay
from .autoencoder import Autoencoder
from .checks import Array, as_matrix, check_not_negative, check_number, check_whole
from .loss import SquaredError
from .network import Network, starting_weights
from .objective import training_layers
from .rng import permutation
from .scaling import Scaling, common_scaling, no_scaling


class DivergedError(ArithmeticError):
    """The steps were so large that the error ran away."""


class Options(TypedDict, total=False):
    activation: str | Activation
    seed: int
    hidden: Sequence[int]  # The sizes of the layers between input and code; the decoder mirrors it.
    steps: int
    rate: float  # Adam's step size α
    decay: bool  # Whether α falls to 0 on a cosine
    batch: int | None  # The rows seen in one step; None for all of them
    target: Array | None  # What the rows should be rebuilt as, if not as themselves
    centre: bool  # Whether to train on centred data of unit size, where one rate suits any input
    scaling: Scaling | None  # Another way to prepare the rows
    start: Array | None  # Weights to begin from, in place of random ones
    corrupt: float  # The spread of the noise added to inputs, in X's units: see denoising.py
    beta: float  # The KL term's weight, in the square of X's units: see variational.py


class Training:
    """A run: `advance` takes steps, and `snapshot` gives the model as it is now."""

    def __init__(
        self,
        X: Array,
        k: int = 1,
        *,
        activation: str | Activation = "tanh",
        seed: int = 1,
        hidden: Sequence[int] = (6,),
        steps: int = 1200,
        rate: float = 0.03,
        decay: bool = True,
        batch: int | None = None,
        target: Array | None = None,
        centre: bool = True,
        scaling: Scaling | None = None,
        start: Array | None = None,
        corrupt: float = 0.0,
        beta: float = 0.0,
    ) -> None:
        X = as_matrix(X)
        target = X if target is None else as_matrix(target, "target", columns=X.shape[1])
        batch = len(X) if batch is None else batch
        check_options(X, k, target, activation, hidden, rate, seed=seed, steps=steps, batch=batch)
        check_not_negative("corrupt", corrupt)
        check_not_negative("beta", beta)
        self.step, self.steps, self.rate, self.decay = 0, steps, rate, decay

        scaling = scaling or (common_scaling(X) if centre else no_scaling(X.shape[1]))
        d, n = len(scaling.scale), min(batch, len(X))
        sizes = (d, *hidden, k, *reversed(hidden), d)
        theta = starting_weights(sizes, seed) if start is None else start
        extra = k * (sizes[len(hidden)] + 1) if beta else 0  # The weights that give log σ²
        theta = np.concatenate([theta, np.zeros(extra)])
        self.model = Autoencoder(sizes, activation, scaling, theta)
        self.gradient, self.adam, self.loss = np.zeros_like(theta), Adam(theta), SquaredError(n)
        self.network = Network(training_layers(self.model, self.gradient, n, seed, corrupt, beta))

        self._rows = scaling.apply(X), scaling.apply(target)
        self.batch, self.batches = n, batches(*self._rows, n, seed)
        # To end worse than it began is to diverge, unless it was handed a good start.
        # Noise and the KL term may rightly push it as far as answering with the mean.
        slack = 1.5 if corrupt or beta else start is not None
        self._limit = max(self._error(), slack * self._rows[1].var(axis=0).sum())

    def advance(self, steps: int | None = None) -> None:
        """Take that many more steps, or all that remain."""
        if steps is not None:
            check_whole("steps", steps, 1)
        last = min(self.step + (steps or self.steps), self.steps)
        with np.errstate(over="ignore", invalid="ignore"):
            for t in range(self.step + 1, last + 1):
                x, target = next(self.batches)
                y = self.network.forward(x)
                self.network.backward(self.loss.backward(y, target))  # It fills `gradient`.
                alpha = cosine_decay(self.rate, t, self.steps) if self.decay else self.rate
                self.adam.step(self.gradient, alpha)
            self.step = last
            if not np.isfinite(self.model.theta).all() or (self.done and self._is_worse()):
                raise DivergedError(
                    f"training diverged by step {last}; try a rate below {self.rate:g}"
                )

    @property
    def done(self) -> bool:
        return self.step == self.steps

    def snapshot(self) -> Autoencoder:
        return self.model._replace(theta=self.model.theta.copy())

    def _is_worse(self) -> bool:
        return not self._error() <= self._limit  # NaN fails every comparison.

    def _error(self) -> float:
        """On enough rows to tell whether it has diverged."""
        X, target = (each[:: 1 + len(each) // 5000] for each in self._rows)
        return self.loss.forward(self.model.rebuild_scaled(X).T, target.T)


def batches(X: Array, target: Array, n: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Inputs and targets as columns, n at a time, reshuffled on each pass through the data."""
    if n == len(X):
        yield from repeat((X.T.copy(), target.T.copy()))
    for epoch in count():
        order = permutation(15485863 * int(seed) + epoch, len(X))
        for rows in order[: len(X) - len(X) % n].reshape(-1, n):
            yield X[rows].T, target[rows].T


def check_options(
    X: Array, k: int, target: Array, activation: object, hidden: object, rate: float, **counts: int
) -> None:
    check_whole("k", k, 1, X.shape[1])
    check_activation(activation)
    check_number("rate", rate, above=0)
    if len(target) != len(X):
        raise ValueError(f"target has {len(target)} rows; it must have X's {len(X)}")
    if not isinstance(hidden, Sequence):
        raise ValueError(f"hidden is {hidden!r}; it must be a list of sizes, such as (6,)")
    for name, value in [*counts.items(), *(("a hidden size", size) for size in hidden)]:
        check_whole(name, value, 1)


def fit_autoencoder(X: Array, k: int = 1, **options: Unpack[Options]) -> Autoencoder:
    """Train on the rows of X (n, d) to the end."""
    training = Training(X, k, **options)
    training.advance()
    return training.snapshot()
