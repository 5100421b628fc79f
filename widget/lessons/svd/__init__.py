"""The lesson on PCA and SVD. The browser downloads its figures only when it needs them."""

from ...engine.figure import Action, Figure, Lesson
from . import picture, precision, recipes, routes, sparsity, timing
from .scene import SIDE

LESSON = Lesson(
    "svd",
    "svd.html",
    "PCA and SVD",
    [
        Figure("routes", routes.Settings, routes.draw, moves=("offset",)),
        Figure(
            "picture", picture.Settings, picture.draw, numbers=picture.numbers, given={"side": SIDE}
        ),
        Figure("table", recipes.Settings, recipes.draw, "recipes.title", moves=("keep",)),
        Figure("timing", timing.Settings, timing.draw, actions={"run": Action(timing.run, [])}),
        Figure("precision", precision.Settings, precision.draw),
        Figure("sparse", sparsity.Settings, sparsity.draw),
    ],
)
