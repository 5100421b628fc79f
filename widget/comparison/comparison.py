"""The methods, fitted to the same rows and scored the same way."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dimred import PCA, Autoencoder
from dimred.checks import Array
from dimred.scoring import Model, squared_errors

from .data import Data
from .recipe import Recipe
from .settings import Settings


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


class Fit(NamedTuple):
    model: Model
    squared: Array  # Each row's squared error, training rows first
    errors: Errors
    recipe: Recipe | None = None  # These two are for a method that is trained.
    step: int = 0


def scored(model: Model, data: Data) -> Fit:
    squared = squared_errors(model, np.vstack([data.train, data.fresh]))
    return Fit(model, squared, Errors.from_rows(squared, len(data.train)))


class Kind(StrEnum):
    """How a comparison is drawn."""

    SHAPE = "shape"  # Made-up points in the plane
    PAIR = "pair"  # Two columns of a table, in the plane
    SOLID = "solid"  # Made-up points in space, and each method's codes
    TRIPLE = "triple"  # Three columns of a table, likewise
    WIDE = "wide"  # By each method's codes alone
    PICTURES = "pictures"  # Likewise, where each row is a picture


IN_PLANE, IN_SPACE = (Kind.SHAPE, Kind.PAIR), (Kind.SOLID, Kind.TRIPLE)
CODED = (Kind.TRIPLE, Kind.WIDE, Kind.PICTURES)
OF_TABLES = (Kind.PAIR, *CODED)


@dataclass(frozen=True)
class Comparison:
    settings: Settings
    data: Data
    pca: PCA  # The data's own measure, even where PCA is not among the fits
    fits: dict[str, Fit]  # By method
    principal: PCA  # With more directions than k

    @property
    def k(self) -> int:
        return int(self.pca.components.shape[1])

    @property
    def kind(self) -> Kind:
        d = len(self.data.columns)
        if d > 3 or self.k == d:
            return Kind.PICTURES if self.data.pixels else Kind.WIDE
        made_up, real = IN_PLANE if d == 2 else IN_SPACE
        return real if self.data.source else made_up

    @property
    def models(self) -> dict[str, Model]:
        return {method: fit.model for method, fit in self.fits.items()}

    @property
    def errors(self) -> dict[str, Errors]:
        return {method: fit.errors for method, fit in self.fits.items()}

    @property
    def network(self) -> tuple[Autoencoder, Recipe, int] | None:
        """The autoencoder, with its recipe and the steps that it has taken."""
        fit = self.fits.get("autoencoder")
        if fit and fit.recipe and isinstance(fit.model, Autoencoder):
            return fit.model, fit.recipe, fit.step
        return None

    @cached_property
    def _variance(self) -> float:
        return float(self.pca.eigenvalues.sum())

    def show(self, error: float | None) -> str:
        """Four decimals, unless the data's magnitude would make them useless."""
        if error is None:
            return "–"
        if self._variance == 0 or 0.01 <= self._variance < 1e4:
            return f"{error:.4f}"
        return "0" if self.is_negligible(error) else f"{error:#.4g}".removesuffix(".")

    def spell(self, error: float) -> str:
        """For a sentence: as the table shows it, or to two digits where the table has fewer."""
        return (
            self.show(error)
            if self.is_legible(error) or self.is_negligible(error)
            else f"{error:.2g}"
        )

    def is_negligible(self, error: float) -> bool:
        """Whether it is no more than rounding and the last steps of training leave."""
        return error <= 1e-12 * self._variance

    def is_zero(self, error: float) -> bool:
        return float(self.show(error)) == 0

    def is_legible(self, error: float) -> bool:
        """Whether the table shows two digits of it."""
        return len(self.show(error).replace(".", "").lstrip("0")) >= 2
