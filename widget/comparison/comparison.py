"""Both methods, fitted to the same rows and scored the same way."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dimred import PCA, Autoencoder
from dimred.checks import Array
from dimred.scoring import Model, squared_errors

from .data import Data
from .recipe import Recipe
from .settings import Settings

METHODS = ("pca", "autoencoder")


class Errors(NamedTuple):
    """Mean squared error per point."""

    train: float
    fresh: float | None

    @classmethod
    def from_rows(cls, squared: Array, n: int) -> "Errors":
        """From each row's squared error: n training rows, and then the fresh ones."""
        return cls(
            float(squared[:n].mean()), float(squared[n:].mean()) if len(squared) > n else None
        )

    @property
    def judged(self) -> float:
        """The one to judge by."""
        return self.train if self.fresh is None else self.fresh


def row_errors(model: Model, data: Data) -> Array:
    return squared_errors(model, np.vstack([data.train, data.fresh]))


@dataclass(frozen=True)
class Baseline:
    """All that is known before any training."""

    settings: Settings
    data: Data
    recipe: Recipe
    pca: PCA

    @property
    def kind(self) -> str:
        """How it is drawn: a "shape" or a "pair" of columns in the plane, or else "wide"."""
        if self.pca.components.shape != (2, 1):
            return "wide"
        return "pair" if self.data.source else "shape"

    @cached_property
    def _variance(self) -> float:
        return float(self.pca.eigenvalues.sum())

    def show(self, error: float | None) -> str:
        """Four decimals, unless the data's magnitude would make them useless."""
        if error is None:
            return "–"
        if self._variance == 0 or 0.01 <= self._variance < 1e4:
            return f"{error:.4f}"
        return "0" if self.is_dust(error) else f"{error:#.4g}".removesuffix(".")

    def spell(self, error: float) -> str:
        """For a sentence: as the table shows it, or to two digits where the table has fewer."""
        return self.show(error) if self.is_legible(error) or self.is_dust(error) else f"{error:.2g}"

    def is_dust(self, error: float) -> bool:
        """Whether it is no more than rounding and the last steps of training leave."""
        return error <= 1e-12 * self._variance

    def is_zero(self, error: float) -> bool:
        return float(self.show(error)) == 0

    def is_legible(self, error: float) -> bool:
        """Whether the table shows two digits of it."""
        return len(self.show(error).replace(".", "").lstrip("0")) >= 2


@dataclass(frozen=True)
class Comparison(Baseline):
    autoencoder: Autoencoder
    step: int
    squared: dict[str, Array]  # Each method's `row_errors`

    @property
    def models(self) -> dict[str, Model]:
        return {"pca": self.pca, "autoencoder": self.autoencoder}

    @cached_property
    def errors(self) -> dict[str, Errors]:
        return {m: Errors.from_rows(rows, len(self.data.train)) for m, rows in self.squared.items()}
