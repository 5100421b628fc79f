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
    """What every method is given to fit."""

    settings: Settings
    data: Data
    k: int
    principal: PCA  # With more directions than k

    def pca(self) -> PCA:
        return self.principal.first(self.k)

    def kernel(self) -> KernelPCA:
        """Fit kernel PCA to the first rows. A table's are shuffled, so they are a fair sample."""
        return fit_kernel_pca(self.data.train[:KERNEL_ROWS], self.k, self.settings.gamma)

    def recipe(self) -> Recipe:
        is_shape = self.data.source is None
        return recipe_for(self.settings, self.data.train, self.k, self.principal, is_shape=is_shape)


class Method(NamedTuple):
    """A way to encode and rebuild rows, and when it takes part in a comparison."""

    name: str
    fit: Callable[[Problem], Model | Recipe]  # A recipe is then trained, in slices.
    wanted: Callable[[Settings], bool] = lambda settings: True
    is_slow: bool = False  # It is fitted only after the first picture, as a network is.


SHIPPED = (
    Method("pca", Problem.pca),
    Method("autoencoder", Problem.recipe),
    Method("kernel", Problem.kernel, lambda s: s.gamma > 0, is_slow=True),
)


def methods_for(settings: Settings, course: Course | None = None) -> list[Method]:
    """The methods that these settings compare, among those shipped and the course's."""
    methods = list(SHIPPED)
    if course:
        methods += [import_module(module).METHOD for module in course.methods]
    return [method for method in methods if method.wanted(settings) and settings.shows(method.name)]
