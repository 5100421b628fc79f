"""Fitting an autoencoder by gradient descent, in runs of steps that can pause."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np

from .activations import ACTIVATIONS
from .adam import EPSILON, adam, cosine_decay
from .autoencoder import Autoencoder
from .checks import Array, Indices, as_matrix, check_choice, check_whole
from .network import Network, starting_weights
from .rng import permutation
from .scaling import Scaling, common_scaling, no_scaling


class DivergedError(ArithmeticError):
    """The steps were so large that the error ran away."""


class Training:
    """A training run: `advance` takes steps, and `snapshot` gives the model as it is now.

    hidden  sizes of the layers between input and code, mirrored in the decoder
    rate    Adam's step size; with `decay` it falls to 0 on a cosine
    batch   rows seen in one step; None for all of them
    centre  train on centred data of unit size, where one rate suits any input
    scaling how to prepare the rows, in place of that
    start   weights to begin from, in place of random ones
    """

    def __init__(
        self,
        X: Array,
        k: int = 1,
        *,
        activation: str = "tanh",
        seed: int = 1,
        hidden: Sequence[int] = (6,),
        steps: int = 1200,
        rate: float = 0.03,
        batch: int | None = None,
        decay: bool = True,
        centre: bool = True,
        scaling: Scaling | None = None,
        start: Array | None = None,
    ) -> None:
        X = as_matrix(X)
        n, d = X.shape
        batch = n if batch is None else batch
        check_whole("k", k, 1, d)
        check_choice("activation", activation, ACTIVATIONS)
        for name, value in [("seed", seed), ("steps", steps), ("batch", batch)]:
            check_whole(name, value, 1)
        for size in hidden:
            check_whole("a hidden size", size, 1)
        if not 0 < rate < np.inf:
            raise ValueError(f"rate is {rate!r}; it must be finite and above 0")

        self.step, self.steps, self.rate, batch = 0, steps, rate, min(batch, n)
        scaling = scaling or (common_scaling(X) if centre else no_scaling(d))
        d = len(scaling.scale)
        sizes = (d, *hidden, k, *hidden[::-1], d)
        theta = starting_weights(sizes, seed) if start is None else start.copy()
        self._model = model = Autoencoder((d, *hidden, k), activation, scaling, theta)
        self._network = network = Network(theta, model.sizes, 2 * model.half_activations, batch)
        self._rows = scaling.apply(X)
        self._batches = shuffled_batches(n, batch, seed) if batch < n else None
        network.inputs[:] = self._rows[:batch].T
        self._gauge = self.watch(X)
        self._limit = self._gauge().mean()  # A run that ends worse than it began has diverged,
        if start is not None:  # unless it began so well that any step was a step back.
            self._limit = max(self._limit, X.var(axis=0).sum())

        # The network's gradient is batch / 2 times that of the mean squared error.
        # Adam divides any such factor away, provided that ε grows with it.
        alphas = cosine_decay(rate, steps) if decay else np.full(steps, float(rate))
        self._adam = adam(theta, network.gradient, alphas, EPSILON * batch / 2)

    @property
    def done(self) -> bool:
        return self.step == self.steps

    def advance(self, steps: int | None = None) -> None:
        """Take that many more steps, or all that remain."""
        if steps is not None:
            check_whole("steps", steps, 1)
        network, X, batches, update = self._network, self._network.inputs, self._batches, self._adam
        last = min(self.step + (steps or self.steps), self.steps)
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(self.step, last):
                if batches:
                    X[:] = self._rows[next(batches)].T
                network.forward()
                network.backward(X)  # An autoencoder's target is its own input.
                next(update)
            self.step = last
            worse = self.done and not self._gauge().mean() <= self._limit
        if worse or not np.isfinite(self._model.theta).all():
            raise DivergedError(f"training diverged by step {last}; try a rate below {self.rate:g}")

    def snapshot(self) -> Autoencoder:
        return self._model._replace(theta=self._model.theta.copy())

    def watch(self, X: Array) -> Callable[[], Array]:
        """Return a gauge of each row's squared error right now, cheap enough for every step."""
        model = self._model
        X = as_matrix(X, "X", 1, len(model.scaling.mean))
        network = Network(model.theta, model.sizes, 2 * model.half_activations, len(X))
        scaling, rows = model.scaling, model.scaling.apply(X)
        network.inputs[:] = rows.T
        unseen = 0 if scaling.basis is None else ((X - scaling.undo(rows)) ** 2).sum(axis=1)

        def gauge() -> Array:
            with np.errstate(over="ignore", invalid="ignore"):
                network.forward()
                return np.asarray(unseen + scaling.scale**2 @ (network.outputs - rows.T) ** 2)

        return gauge


def shuffled_batches(n: int, batch: int, seed: int) -> Iterator[Indices]:
    """Row numbers, a batch at a time, reshuffled on each pass through the data."""
    for epoch in count():
        order = permutation(15485863 * int(seed) + epoch, n)
        yield from order[: n - n % batch].reshape(-1, batch)


def fit_autoencoder(X: Array, k: int = 1, **options: Any) -> Autoencoder:
    """Train to the end. The options are those of `Training`."""
    training = Training(X, k, **options)
    training.advance()
    return training.snapshot()
