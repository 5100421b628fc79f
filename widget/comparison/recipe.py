"""The rules that fit the network, its input and its batches to the data. See docs/maths.md."""

from typing import NamedTuple

import numpy as np

from dimred import PCA, Training
from dimred.checks import Array
from dimred.network import count_weights
from dimred.scaling import Scaling

from ..engine.words import InputError, named
from .data import Data
from .pca_start import pca_weights
from .settings import MOST_K, Settings

LOSES_ABOVE = 1.2  # A network has fallen behind PCA if its error is over this many times PCA's.

# What the network reads
WIDE = 64  # More columns than this saturate tanh.
DOMINANT = 14  # So does a first component with more than this many columns' worth of variance.
PRINCIPAL = 32  # Such a table is read as this many principal coordinates, by as many units.
SPREAD = 1.5  # Of the first such coordinate: enough for tanh to bend, too little to saturate it
ROUNDING_SHARE = 1e-14  # Rounding alone decides where a component with less of the variance points.

# Its size
SPARE_UNITS = 4  # Beyond two for each number of the code, so that it has some to bend with
SOLID_UNITS = 16  # A sheet that curls through space needs more bends than a curve does.

# Its rate. One that is too high makes training chaotic, and then two machines disagree.
HIGH_RATE = 0.03  # Settles a small network within the usual steps
LOW_RATE = 0.01  # For where the high one is chaotic:
MANY_COLUMNS = 8  # above this many columns,
FEW_ROWS = 110  # and below this many training rows, which are learnt by heart.
CALM = 0.3  # Rate times units times depth, above which a large network is chaotic

# Its batches
WORK_PER_STEP = 250_000  # Weights times rows: a browser then trains in a few seconds.
SMALLEST_BATCH = 64  # Fewer rows give too noisy a gradient.
LARGEST_BATCH = 512  # More rows cost time and gain little.

# A second try
NEARLY_FLAT = 0.003  # If PCA leaves less of the variance, a random start may not match it.
LEAST_LEFT = 1e-12  # Stands in for a smaller share, so that the inputs are not scaled to nothing
STRAIGHT = 2  # At a spread of this times √(the share left), tanh's bend costs less than PCA leaves.
FULL_RATE_SPREAD = 1 / 3  # Below this spread the rate shrinks too, or steps would undo the start.


class SecondTry(NamedTuple):
    """When to train again from PCA's answer, and what is different then."""

    needed_above: float  # The first try's training error
    scaling: Scaling
    rate: float


class Recipe(NamedTuple):
    """Everything that decides how a network is built and trained."""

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
    second_try: SecondTry | None = None

    @property
    def is_variant(self) -> bool:
        """Whether it trains on a loss other than the plain error."""
        return bool(self.corrupt or self.beta)

    @property
    def tries(self) -> int:
        """The most times that it may be trained."""
        return 2 if self.second_try else 1

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.hidden, self.k, *self.hidden, self.inputs)

    @property
    def weights(self) -> int:
        return count_weights(self.sizes)

    def starting_from_pca(self) -> "Recipe":
        """The recipe of its second try."""
        assert self.second_try is not None
        _, scaling, rate = self.second_try
        return self._replace(from_pca=True, scaling=scaling, rate=rate, second_try=None)

    def start(self, X: Array) -> Training:
        """Begin training on the rows of X."""
        weights = None
        if self.from_pca:
            weights = pca_weights(self.sizes, self.activation, self.seed)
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
            start=weights,
        )


def largest_k(data: Data) -> int:
    """The largest code size that this data allows."""
    return min(*data.train.shape, MOST_K)


def code_size(s: Settings, data: Data) -> int:
    """The k that was asked for, or else 1 for a curve and 2 for anything else."""
    is_helix = s.plain_dataset == "helix" and data.source is None
    usual_k = 1 if len(data.columns) == 2 or is_helix else 2
    k = s.k or usual_k
    if k > largest_k(data):
        raise InputError(
            "problem.whole", setting="k", name=named("k"), value=k, low=1, high=largest_k(data)
        )
    return k


def directions_needed(X: Array, k: int) -> int:
    """How many of PCA's directions `recipe_for` may use."""
    return min(*X.shape, max(PRINCIPAL, 2 * k))


def squeezes_nothing(X: Array, k: int) -> bool:
    """Whether k numbers hold any table of this shape, so that PCA's error on it must be zero."""
    n, d = X.shape
    return bool(k >= min(d, n - 1))


def recipe_for(settings: Settings, X: Array, k: int, pca: PCA, *, is_shape: bool = False) -> Recipe:
    """Choose the network for the training rows X, wherever the settings leave a choice."""
    n, d = X.shape
    if saturates_tanh(pca):
        inputs = principal_inputs(X, k, pca)
        scaling = principal_scaling(pca, inputs, SPREAD)
        usual_units = units_for(PRINCIPAL, k)
        usual_rate = LOW_RATE
    else:
        inputs = d
        scaling = None
        usual_units = SOLID_UNITS if is_shape and d == 3 else units_for(d, k)
        usual_rate = HIGH_RATE if is_shape else table_rate(settings, X)
    recipe = Recipe(
        k=k,
        activation=settings.layers,
        seed=settings.netseed or settings.seed,
        hidden=(settings.units or usual_units,) * settings.depth,
        steps=settings.steps,
        rate=rate_for(settings, usual_rate, usual_units),
        batch=n,
        inputs=inputs,
        scaling=scaling,
        corrupt=settings.corrupt,
        beta=settings.beta,
    )
    if not is_shape:
        recipe = recipe._replace(batch=batch_size(n, recipe.weights))
    if may_start_from_pca(recipe, X, pca):
        recipe = recipe._replace(second_try=plan_second_try(settings, recipe, pca, usual_units))
    return recipe


def saturates_tanh(pca: PCA) -> bool:
    """Whether the table is too much for a network to read column by column."""
    d = len(pca.mean)
    return d > WIDE or bool(d * pca.variance_shares[0] > DOMINANT)


def principal_inputs(X: Array, k: int, pca: PCA) -> int:
    """How many principal coordinates stand in for the columns."""
    rank = int((pca.variance_shares > ROUNDING_SHARE).sum())
    return max(k, min(rank, directions_needed(X, k)))


def principal_scaling(pca: PCA, inputs: int, spread: float) -> Scaling:
    """From rows to their principal coordinates, the first of which gets that spread."""
    scale = np.full(inputs, (pca.eigenvalues[0] ** 0.5 or 1.0) / spread)
    return Scaling(pca.mean, scale, pca.components[:, :inputs])


def units_for(inputs: int, k: int) -> int:
    """The usual number of units in a hidden layer."""
    return max(SPARE_UNITS + 2 * k, inputs)


def table_rate(s: Settings, X: Array) -> float:
    """The rate for a network of the usual size that reads a table's own columns."""
    n, d = X.shape
    can_learn_by_heart = d > 2 and n < FEW_ROWS and s.layers != "linear"
    if d > MANY_COLUMNS or can_learn_by_heart:
        return LOW_RATE
    return HIGH_RATE


def rate_for(s: Settings, usual_rate: float, usual_units: int) -> float:
    """The rate that was asked for, or else the usual one, lowered for a larger network."""
    if s.rate:
        return s.rate
    size = (s.units or usual_units) * s.depth
    if size <= usual_units:
        return usual_rate
    calm_rate = max(CALM, usual_rate * usual_units) / size
    return min(usual_rate, float(f"{calm_rate:.2g}"))


def batch_size(rows: int, weights: int) -> int:
    """The rows that one step sees, for a table and a network of these sizes."""
    return min(rows, LARGEST_BATCH, max(SMALLEST_BATCH, WORK_PER_STEP // weights))


def may_start_from_pca(recipe: Recipe, X: Array, pca: PCA) -> bool:
    """Whether a second try, from PCA's answer, is possible and could be needed."""
    if recipe.scaling is None or min(recipe.hidden) < recipe.k:
        return False  # `pca_weights` needs k principal coordinates, and k units to carry them.
    if recipe.is_variant or squeezes_nothing(X, recipe.k):
        return False  # PCA's error is then no mark to reach.
    return is_nearly_flat(pca, recipe.k)


def is_nearly_flat(pca: PCA, k: int) -> bool:
    """Whether k components leave so little variance that a random start may fall short."""
    return bool(pca.variance_shares[k:].sum() < NEARLY_FLAT)


def plan_second_try(s: Settings, recipe: Recipe, pca: PCA, usual_units: int) -> SecondTry:
    """Start from PCA on numbers so small that tanh is straight there, at a rate to match."""
    left = max(pca.variance_shares[recipe.k :].sum(), LEAST_LEFT)
    spread = STRAIGHT * left**0.5
    rate = float(f"{LOW_RATE * min(1, spread / FULL_RATE_SPREAD):.1g}")
    return SecondTry(
        needed_above=LOSES_ABOVE * float(pca.eigenvalues[recipe.k :].sum()),
        scaling=principal_scaling(pca, recipe.inputs, spread),
        rate=rate_for(s, rate, usual_units),
    )
