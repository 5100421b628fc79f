"""The fitted methods as a user wants them: for rows in the table's original units."""

from typing import Any, Generic, TypeVar

import numpy as np

from dimred import PCA, Autoencoder
from dimred.checks import Array, as_matrix
from dimred.scoring import Model

from ..engine.words import listing
from ..tables.gaps import filled
from ..tables.table import Table
from .data import Data

M = TypeVar("M", bound=Model)


class Fitted(Generic[M]):
    """A fitted method that takes and gives rows in their original units."""

    def __init__(self, model: M, data: Data) -> None:
        self.model: M = model  # It takes rows after any logarithm and scaling.
        self._data = data

    def encode(self, X: Any) -> Array:
        """Rows to codes (n, k). They may hold just the columns used, or all of the table's.

        With `gaps="mean"`, a NaN is filled as the table's own gaps were.
        """
        X = as_matrix(self._filled(self._used_columns(X)), "X", 1, len(self._data.columns))
        if self._data.log and X.min() <= -1:
            raise ValueError(f"X holds {X.min():g}; the log transform needs values above -1")
        return self.model.encode(self._data.from_original_units(X))

    def decode(self, Z: Array) -> Array:
        """Codes (n, k) to rebuilt rows, of the columns used."""
        return self._data.to_original_units(self.model.decode(Z))

    def _filled(self, X: Any) -> Any:
        fill = self._data.fill
        if fill is None or np.shape(X)[1:] != fill.shape:
            return X  # `as_matrix` says what is wrong with its shape.
        if hasattr(X, "to_numpy"):
            X = X.to_numpy(dtype=float, na_value=np.nan)
        return filled(np.asarray(X, dtype=float), fill)

    def _used_columns(self, X: Any) -> Any:
        source = self._data.source
        if source is None:
            return X
        is_data_frame = hasattr(X, "columns") and hasattr(X, "iloc")
        if is_data_frame and source.facts.file != "array":
            return columns_by_name(X, self._data.columns)
        return columns_by_position(X, self._data.columns, source.table)


def columns_by_name(frame: Any, wanted: list[str]) -> Any:
    """The wanted columns of a DataFrame, in that order."""
    from ..tables.frames import spell

    positions = {spell(name): j for j, name in enumerate(frame.columns)}
    if absent := [name for name in wanted if name not in positions]:
        raise ValueError(f"X lacks the columns {listing(absent)}")
    return frame.iloc[:, [positions[name] for name in wanted]]


def columns_by_position(X: Any, wanted: list[str], table: Table) -> Any:
    """The wanted columns of X, if it has all of the table's. Any other X is left as it is."""
    names = [name for j, name in enumerate(table.names) if j != table.row_names]
    if len(wanted) < len(names) and np.shape(X)[1:] == (len(names),):
        positions = {name: j for j, name in enumerate(names)}
        return np.asarray(X)[:, [positions[name] for name in wanted]]
    return X


class FittedPCA(Fitted[PCA]):
    """A fitted PCA. Its components and eigenvalues are those of the scaled rows."""

    def __init__(self, model: PCA, data: Data) -> None:
        super().__init__(model, data)
        self.mean = data.to_original_units(model.mean)
        self.components, self.eigenvalues = model.components, model.eigenvalues
        self.variance_shares = model.variance_shares


class FittedAutoencoder(Fitted[Autoencoder]):
    """A trained autoencoder, with its sizes and weights."""

    def __init__(self, model: Autoencoder, data: Data) -> None:
        super().__init__(model, data)
        self.sizes, self.layers, self.theta = model.sizes, model.layers, model.theta


def in_original_units(model: Model, data: Data) -> Fitted[Any]:
    """Wrap a model so that it takes and gives rows in their original units."""
    if isinstance(model, PCA):
        return FittedPCA(model, data)
    if isinstance(model, Autoencoder):
        return FittedAutoencoder(model, data)
    return Fitted(model, data)
