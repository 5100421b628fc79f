"""The methods, fitted to the same rows and scored the same way."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dimred import PCA, Autoencoder
from dimred.checks import Array
from dimred.scoring import Model, squared_errors

from ..engine.words import Note
from .data import Data
from .mapping import Mapping, MapScores
from .recipe import Recipe
from .settings import Settings

# Four decimals suit the errors of data whose total variance is in this range.
LEAST_PLAIN_VARIANCE, MOST_PLAIN_VARIANCE = 0.01, 1e4
NEGLIGIBLE_SHARE = 1e-12  # Of the variance: what rounding and the last steps of training leave
CELLS_PER_BLOCK = 120_000  # A large table is scored in blocks, which takes far less memory.


class Errors(NamedTuple):
    """Mean squared error per point."""

    train: float
    fresh: float | None

    @classmethod
    def from_rows(cls, squared: Array, n: int) -> "Errors":
        """From each row's squared error: n training rows, and then the fresh ones."""
        fresh = float(squared[n:].mean()) if len(squared) > n else None
        return cls(float(squared[:n].mean()), fresh)

    @property
    def judged(self) -> float:
        """The error to judge by: on fresh rows, or on training rows if there are no others."""
        return self.train if self.fresh is None else self.fresh


class Fit(NamedTuple):
    """One fitted method and its errors."""

    model: Model
    squared: Array  # Each row's squared error, training rows first
    errors: Errors
    recipe: Recipe | None = None  # These two are for a method that is trained.
    step: int = 0


def scored(model: Model, data: Data) -> Fit:
    """Measure a model's errors on the training and fresh rows, in the cells that were there."""
    n, d = data.train.shape
    squared = np.empty(n + len(data.fresh))
    step = 1 + CELLS_PER_BLOCK // d
    for start in range(0, len(squared), step):
        end = start + step
        X = np.vstack([data.train[start:end], data.fresh[max(start - n, 0) : max(end - n, 0)]])
        if data.missing is None:
            squared[start:end] = squared_errors(model, X)
        else:
            misses = model.decode(model.encode(X)) - X
            squared[start:end] = (np.where(data.missing[start:end], 0, misses) ** 2).sum(axis=1)
    return Fit(model, squared, Errors.from_rows(squared, len(data.train)))


class Kind(StrEnum):
    """How a comparison is drawn."""

    SHAPE = "shape"  # Made-up points in the plane
    PAIR = "pair"  # Two columns of a table, in the plane
    SOLID = "solid"  # Made-up points in space, and each method's codes
    TRIPLE = "triple"  # Three columns of a table, likewise
    WIDE = "wide"  # By each method's codes alone
    PICTURES = "pictures"  # Likewise, where each row is a picture


IN_PLANE = (Kind.SHAPE, Kind.PAIR)
IN_SPACE = (Kind.SOLID, Kind.TRIPLE)
DRAWN_BY_CODES = (Kind.TRIPLE, Kind.WIDE, Kind.PICTURES)  # Tables that are drawn by their codes
OF_TABLES = (Kind.PAIR, *DRAWN_BY_CODES)


@dataclass(frozen=True)
class Comparison:
    """The data and every method's fit, at one moment: all that a verdict or a drawing needs."""

    settings: Settings
    data: Data
    pca: PCA  # It describes the data, so it is here even where PCA is not among the fits.
    fits: dict[str, Fit]  # By method
    principal: PCA  # With more directions than k
    mapping: Mapping | None = None  # t-SNE, which has no errors and so no part in the verdict

    @property
    def k(self) -> int:
        return int(self.pca.components.shape[1])

    @property
    def kind(self) -> Kind:
        d = len(self.data.columns)
        if d == 3 and self.data.source is None:
            return Kind.SOLID
        if d > 3 or self.k == d:
            return Kind.PICTURES if self.data.pixels else Kind.WIDE
        if d == 2:
            return Kind.PAIR if self.data.source else Kind.SHAPE
        return Kind.TRIPLE

    @property
    def models(self) -> dict[str, Model]:
        return {method: fit.model for method, fit in self.fits.items()}

    @property
    def errors(self) -> dict[str, Errors]:
        return {method: fit.errors for method, fit in self.fits.items()}

    @property
    def map_scores(self) -> dict[str, MapScores]:
        """Every method's scores on the rows that t-SNE mapped. There are none without a map."""
        if self.mapping is None:
            return {}
        maps = {method: model.encode(self.mapping.X) for method, model in self.models.items()}
        maps["tsne"] = self.mapping.tsne.Z
        return {method: self.mapping.score(Z) for method, Z in maps.items()}

    @property
    def notes(self) -> list[Note]:
        """What a reader should know of the data and of how the methods were fitted."""
        if self.mapping is None:
            return self.data.notes
        return [*self.data.notes, *self.mapping.notes()]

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
        """An error as the table shows it: to four decimals, or four digits at other magnitudes."""
        if error is None:
            return "–"
        if self._variance == 0 or LEAST_PLAIN_VARIANCE <= self._variance < MOST_PLAIN_VARIANCE:
            return f"{error:.4f}"
        if self.is_negligible(error):
            return "0"
        return f"{error:#.4g}".removesuffix(".")

    def show_in_sentence(self, error: float) -> str:
        """An error as the table shows it, or to two digits where the table has fewer."""
        if self.is_legible(error) or self.is_negligible(error):
            return self.show(error)
        return f"{error:.2g}"

    def is_negligible(self, error: float) -> bool:
        """Whether an error is no more than rounding and the last steps of training leave."""
        return error <= NEGLIGIBLE_SHARE * self._variance

    def is_zero(self, error: float) -> bool:
        """Whether the table shows an error as zero."""
        return float(self.show(error)) == 0

    def is_legible(self, error: float) -> bool:
        """Whether the table shows two digits of an error."""
        return len(self.show(error).replace(".", "").lstrip("0")) >= 2
