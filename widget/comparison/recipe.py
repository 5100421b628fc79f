"""The rules that fit the network, its input and its batches to the data. See docs/maths.md."""

from typing import Literal, NamedTuple

import numpy as np

from dimred import PCA, Training
from dimred.activations import bend
from dimred.checks import Array
from dimred.network import count_weights, split, starting_weights
from dimred.scaling import Scaling

from ..engine.words import InputError
from .data import Data
from .settings import Settings

WORK_PER_STEP = 250_000  # Weights times rows
WIDE = 64  # Columns
DOMINANT = 14  # A first component with this many columns' worth of variance saturates tanh.
PRINCIPAL = 32
SOLID_UNITS = 16
FEW_ROWS = 110
NEARLY_FLAT = 0.003  # The share of the variance that PCA leaves


Origin = Literal["shape", "shipped", "file"]


class Recipe(NamedTuple):
    k: int
    activation: str
    seed: int
    hidden: tuple[int, ...]
    steps: int
    rate: float
    batch: int
    inputs: int  # The columns, or the principal coordinates that stand in for them
    scaling: Scaling | None = None  # To those coordinates
    from_pca: bool = False
    corrupt: float = 0.0
    beta: float = 0.0

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.hidden, self.k, *self.hidden, self.inputs)

    @property
    def weights(self) -> int:
        return count_weights(self.sizes)

    def start(self, X: Array) -> Training:
        return Training(
            X,
            self.k,
            activation=self.activation,
            seed=self.seed,
            hidden=self.hidden,
            steps=self.steps,
            rate=self.rate,
            batch=self.batch,
            scaling=self.scaling,
            corrupt=self.corrupt,
            beta=self.beta,
            start=pca_weights(self) if self.from_pca else None,
        )


def most_k(data: Data) -> int:
    return min(*data.train.shape, 64)


def code_size(s: Settings, data: Data) -> int:
    k = s.k or (1 if len(data.columns) == 2 or (s.dataset == "helix" and not data.source) else 2)
    if k > most_k(data):
        raise InputError("problem.whole", setting="k", name="k", value=k, low=1, high=most_k(data))
    return k


def directions_needed(X: Array, k: int) -> int:
    """How many of PCA's directions `recipe_for` may use."""
    return min(*X.shape, max(PRINCIPAL, 2 * k))


def recipe_for(s: Settings, X: Array, k: int, pca: PCA, origin: Origin) -> Recipe:
    (n, d), shares = X.shape, pca.variance_shares
    # Many inputs, or so few rows that they are learnt by heart, make the high rate chaotic.
    # The shipped sets are exempt from the second rule, since stored links hold their numbers.
    few = origin == "file" and d > 2 and n < FEW_ROWS and s.layers != "linear"
    inputs, scaling, from_pca, rate = d, None, False, 0.01 if d > 8 or few else 0.03
    if d > WIDE or d * shares[0] > DOMINANT:
        real = int((shares > 1e-14).sum())  # Rounding alone decides where the rest point.
        inputs, left = max(k, min(real, directions_needed(X, k))), shares[k:].sum()
        # From a random start, 1,200 steps cannot get as close as PCA does to nearly flat data.
        # So start from PCA, on numbers small enough that tanh is straight there too.
        from_pca = bool(left < NEARLY_FLAT) and (s.units or k) >= k and not (s.corrupt or s.beta)
        spread = 2 * max(left, 1e-12) ** 0.5 if from_pca else 1.5
        scale = np.full(inputs, (pca.eigenvalues[0] ** 0.5 or 1.0) / spread)
        scaling = Scaling(pca.mean, scale, pca.components[:, :inputs])
        rate = float(f"{0.01 * min(1, 3 * spread):.1g}")

    usual = max(4 + 2 * k, PRINCIPAL if scaling else d)
    usual = SOLID_UNITS if origin == "shape" and d == 3 else usual
    units = s.units or usual
    # A large network at a high rate is chaotic, and then two machines disagree.
    calm = max(0.3, rate * usual) / (units * s.depth)
    rate = s.rate or (min(rate, float(f"{calm:.2g}")) if units * s.depth > usual else rate)
    hidden, seed = (units,) * s.depth, s.netseed or s.seed
    recipe = Recipe(k, s.layers, seed, hidden, s.steps, rate, n, inputs, scaling, from_pca)
    recipe = recipe._replace(corrupt=s.corrupt, beta=s.beta)
    if origin == "shape":
        return recipe
    return recipe._replace(batch=min(n, 512, max(64, WORK_PER_STEP // recipe.weights)))


def pca_weights(recipe: Recipe) -> Array:
    """Weights that carry the first k principal coordinates straight through the network.

    The first k units of each layer do that. The other hidden units start at random, unheard.
    """
    theta, k = starting_weights(recipe.sizes, recipe.seed), recipe.k
    # Each bend is used where it is straight: ReLU clear of its corner, and the others at 0.
    at, probe = float(recipe.activation == "relu"), bend(recipe.activation)
    level = probe.forward(np.array([at]))[0]
    slope = probe.backward(np.ones(1))[0]
    half, before = [True] * len(recipe.hidden) + [False], (0.0, 1.0)
    for W, hidden in zip(split(theta, recipe.sizes), 2 * half, strict=True):
        W[: k if hidden else None] = 0
        W[:k, :k], W[:k, -1] = np.eye(k) / before[1], at * hidden - before[0] / before[1]
        before = (level, slope) if hidden else (0.0, 1.0)
    return theta
