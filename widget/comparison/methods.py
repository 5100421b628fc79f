"""The methods that a comparison can hold, by name."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from dimred import PCA, KernelPCA, fit_kernel_pca
from dimred.scoring import Model

from ..engine.course import Course
from .data import Data
from .recipe import Recipe, recipe_for
from .settings import Settings

KERNEL_ROWS = 500  # More would keep a browser busy for seconds, with no way to stop.


class Problem(NamedTuple):
    settings: Settings
    data: Data
    k: int
    principal: PCA  # With more directions than k

    def pca(self) -> PCA:
        return self.principal.first(self.k)

    def kernel(self) -> KernelPCA:
        """A table's rows are shuffled, so its first are a random sample."""
        return fit_kernel_pca(self.data.train[:KERNEL_ROWS], self.k, self.settings.gamma)

    def recipe(self) -> Recipe:
        is_shape = self.data.source is None
        return recipe_for(self.settings, self.data.train, self.k, self.principal, is_shape=is_shape)


class Method(NamedTuple):
    name: str
    fit: Callable[[Problem], Model | Recipe]  # A recipe is then trained, in slices.
    wanted: Callable[[Settings], bool] = lambda settings: True


SHIPPED = (
    Method("pca", Problem.pca),
    Method("autoencoder", Problem.recipe),
    Method("kernel", Problem.kernel, lambda s: s.gamma > 0),
)


def methods_for(s: Settings, course: Course | None = None) -> list[Method]:
    others = [import_module(module).METHOD for module in course.methods] if course else []
    return [m for m in (*SHIPPED, *others) if m.wanted(s) and s.shows(m.name)]
