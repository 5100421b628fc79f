"""The rule that sizes the network and its batches for the data. docs/maths.md states it."""

from typing import NamedTuple

from dimred import Training
from dimred.checks import Array
from dimred.network import count_weights

from ..words import InputError
from .data import Data
from .settings import Settings

WORK_PER_STEP = 250_000  # Weights times rows


class Recipe(NamedTuple):
    """`Training`'s arguments."""

    k: int
    activation: str
    seed: int
    hidden: tuple[int, ...]
    steps: int
    rate: float
    batch: int

    def start(self, X: Array) -> Training:
        return Training(X, **self._asdict())

    def weights(self, d: int) -> int:
        return count_weights((d, *self.hidden, self.k, *self.hidden, d))


def recipe_for(s: Settings, data: Data) -> Recipe:
    n, d = data.train.shape
    k = s.k or (1 if d == 2 else 2)
    if k > d:
        raise InputError("problem.whole", setting="k", name="k", value=k, low=1, high=d)
    units = s.units or max(4 + 2 * k, min(d, 64))
    # Many inputs at a high rate make training chaotic, and then two machines disagree.
    rate = s.rate or (0.03 if d <= 8 else 0.01)
    recipe = Recipe(k, s.layers, s.netseed or s.seed, (units,) * s.depth, s.steps, rate, n)
    if data.source is None:
        return recipe
    return recipe._replace(batch=min(n, 512, max(64, WORK_PER_STEP // recipe.weights(d))))
