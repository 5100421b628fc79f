"""The autoencoder as a scikit-learn transformer. It needs the `sklearn` extra."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from dimred import Training, fit_pca, reconstruction_error
from dimred.checks import Array, check_whole
from dimred.loss import SquaredError
from dimred.variational import Sampling

from .comparison.attempts import Attempts
from .comparison.recipe import Recipe, directions_needed, recipe_for
from .comparison.settings import Settings
from .engine.settings import read_settings


class Autoencoder(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Squeezes each row to `n_components` numbers, with the network that `compare` would train.

    The other parameters are the settings of the same names. Columns are not standardised, so put
    a StandardScaler before it if their units differ. The fitted network is `model_`.

    `loss_curve_` has the loss of each step's batch, before that step's update and in the square of
    X's units. It is the mean squared error of a rebuild, plus 2 `beta` KL if `beta` is set.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        layers: str = "tanh",
        units: int | None = None,
        depth: int = 1,
        rate: float | None = None,
        steps: int = 1200,
        seed: int = 1,
        corrupt: float = 0.0,
        beta: float = 0.0,
    ) -> None:
        self.n_components = n_components
        self.layers = layers
        self.units = units
        self.depth = depth
        self.rate = rate
        self.steps = steps
        self.seed = seed
        self.corrupt = corrupt
        self.beta = beta

    def fit(self, X: Any, y: Any = None) -> Self:
        """Train the network on the rows X (n, d). `y` is ignored."""
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        given = self.get_params()
        k = given.pop("n_components")
        check_whole("n_components", k, 1, min(X.shape))
        pca = fit_pca(X, directions_needed(X, k))
        recipe = recipe_for(read_settings(Settings, given), X, k, pca)
        training = kept_recipe(recipe, X).start(X)
        loss = RecordedLoss(training)
        training.loss = loss
        training.advance()
        self.model_ = training.snapshot()
        self.loss_curve_ = loss.curve
        self._n_features_out = k  # scikit-learn names the output columns from this.
        return self

    def transform(self, X: Any) -> Array:
        """Rows (n, d) to codes (n, n_components)."""
        check_is_fitted(self)
        return self.model_.encode(validate_data(self, X, dtype=np.float64, reset=False))

    def inverse_transform(self, X: Any) -> Array:
        """Codes (n, n_components) to rebuilt rows (n, d)."""
        check_is_fitted(self)
        return self.model_.decode(check_array(X))

    def score(self, X: Any, y: Any = None) -> float:
        """Minus the mean squared error of a rebuild, so that greater is better."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return -reconstruction_error(self.model_, X)


class RecordedLoss(SquaredError):
    """A training's loss, which also notes its value at each step. Training needs only its slope."""

    def __init__(self, training: Training) -> None:
        super().__init__(training.batch_size)
        self.curve: list[float] = []
        self._samplers = [each for each in training.network.layers if isinstance(each, Sampling)]
        X, scaling = training.X, training.model.scaling
        self._unit = float(np.mean(scaling.scale**2))  # A recipe scales every input alike.
        # A network that reads a wide table's principal coordinates can never rebuild the rest.
        unseen = X - scaling.undo(scaling.apply(X))
        self._unseen_error = float((unseen**2).sum(axis=1).mean())

    def backward(self, y: Array, target: Array) -> Array:
        loss = self.forward(y, target) + sum(each.weight * each.kl() for each in self._samplers)
        self.curve.append(self._unit * loss + self._unseen_error)
        return super().backward(y, target)


def kept_recipe(recipe: Recipe, X: Array) -> Recipe:
    """Return the recipe of the try that `compare` would keep. With two, it takes training."""
    if recipe.second_try is None:
        return recipe
    attempts = Attempts(recipe, X)
    attempts.finish()
    return attempts.recipe
