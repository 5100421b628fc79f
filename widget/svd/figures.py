"""The second lesson's figures, by name."""

from ..figure import Figure
from . import picture, precision, recipes, routes, sparsity, timing

FIGURES = {
    "routes": Figure(routes.Settings, routes.draw),
    "picture": Figure(picture.Settings, picture.draw),
    "table": Figure(recipes.Settings, recipes.draw),
    "timing": Figure(timing.Settings, timing.draw),
    "precision": Figure(precision.Settings, precision.draw),
    "sparse": Figure(sparsity.Settings, sparsity.draw),
}
