"""The fitted methods as a user wants them: for rows in the table's own units."""

from typing import Any, Generic, TypeVar

import numpy as np

from dimred import PCA, Autoencoder
from dimred.checks import Array, as_matrix
from dimred.scoring import Model

from ..engine.words import listing
from .data import Data

M = TypeVar("M", bound=Model)


class Fitted(Generic[M]):
    def __init__(self, model: M, data: Data) -> None:
        self.model: M = model  # It takes rows after any logarithm and scaling.
        self._data = data

    def encode(self, X: Any) -> Array:
        """Rows to codes (n, k). They may hold just the columns used, or all of the table's."""
        X = as_matrix(self._used(X), "X", 1, len(self._data.columns))
        if self._data.log and X.min() <= -1:
            raise ValueError(f"X holds {X.min():g}; the log transform needs values above -1")
        return self.model.encode(self._data.from_own(X))

    def decode(self, Z: Array) -> Array:
        """Codes (n, k) to rebuilt rows, of the columns used."""
        return self._data.to_own(self.model.decode(Z))

    def _used(self, X: Any) -> Any:
        wanted, source = self._data.columns, self._data.source
        if source is None:
            return X
        if hasattr(X, "columns") and hasattr(X, "iloc") and source.facts.file != "array":
            from ..tables.frames import spell

            places = {spell(name): j for j, name in enumerate(X.columns)}
            if absent := [name for name in wanted if name not in places]:
                raise ValueError(f"X lacks the columns {listing(absent)}")
            return X.iloc[:, [places[name] for name in wanted]]
        table = source.table
        names = [name for j, name in enumerate(table.names) if j != table.row_names]
        if len(wanted) < len(names) and np.shape(X)[1:] == (len(names),):
            places = {name: j for j, name in enumerate(names)}
            return np.asarray(X)[:, [places[name] for name in wanted]]
        return X


class FittedPCA(Fitted[PCA]):
    """The components and eigenvalues are those of the scaled rows."""

    def __init__(self, model: PCA, data: Data) -> None:
        super().__init__(model, data)
        self.mean = data.to_own(model.mean)
        self.components, self.eigenvalues = model.components, model.eigenvalues
        self.variance_shares = model.variance_shares


class FittedAutoencoder(Fitted[Autoencoder]):
    def __init__(self, model: Autoencoder, data: Data) -> None:
        super().__init__(model, data)
        self.sizes, self.layers, self.theta = model.sizes, model.layers, model.theta


def in_own_units(model: Model, data: Data) -> Fitted[Any]:
    if isinstance(model, PCA):
        return FittedPCA(model, data)
    return FittedAutoencoder(model, data) if isinstance(model, Autoencoder) else Fitted(model, data)
