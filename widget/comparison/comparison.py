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

    def show(self, error: float | None) -> str:
        """Four decimals, unless the data's magnitude would make them useless."""
        if error is None:
            return "–"
        variance = self.pca.eigenvalues.sum()
        usual = variance == 0 or 0.01 <= variance < 1e4
        return f"{error:.4f}" if usual else f"{error:#.4g}".removesuffix(".")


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
