"""The autoencoder as a scikit-learn transformer. It needs the `sklearn` extra."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from dimred import fit_pca, reconstruction_error
from dimred.checks import Array, check_whole

from .comparison.attempts import Attempts
from .comparison.recipe import directions_needed, recipe_for
from .comparison.settings import Settings
from .engine.settings import read_settings


class Autoencoder(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Squeezes each row to `n_components` numbers, with the network that `compare` would train.

    The other parameters are the settings of the same names. Columns are not standardised, so put
    a StandardScaler before it if their units differ. The fitted network is `model_`.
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
    ) -> None:
        self.n_components = n_components
        self.layers = layers
        self.units = units
        self.depth = depth
        self.rate = rate
        self.steps = steps
        self.seed = seed

    def fit(self, X: Any, y: Any = None) -> Self:
        """Train the network on the rows X (n, d). `y` is ignored."""
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        given = self.get_params()
        k = given.pop("n_components")
        check_whole("n_components", k, 1, min(X.shape))
        pca = fit_pca(X, directions_needed(X, k))
        recipe = recipe_for(read_settings(Settings, given), X, k, pca)
        training = Attempts(recipe, X)
        training.finish()
        self.model_ = training.snapshot()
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
