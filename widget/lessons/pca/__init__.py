"""The lesson on PCA itself."""

from ...engine.figure import Figure, Lesson
from . import biplot, classes, cloud, count, line, regression, whitening

LESSON = Lesson(
    "pca",
    "pca.html",
    "What PCA does",
    [
        Figure("line", line.Settings, line.draw, moves=("angle", "reveal"), numbers=line.numbers),
        Figure(
            "regression",
            regression.Settings,
            regression.draw,
            moves=("correlation",),
            numbers=regression.numbers,
        ),
        Figure("cloud", cloud.Settings, cloud.draw),
        Figure(
            "count",
            count.Settings,
            count.draw,
            numbers=count.numbers,
            files=tuple(f"data-{name}" for name in count.TABLES),
        ),
        Figure(
            "biplot",
            biplot.Settings,
            biplot.draw,
            numbers=biplot.numbers,
            files=(f"data-{biplot.CARS}",),
        ),
        Figure("classes", classes.Settings, classes.draw, numbers=classes.numbers),
        Figure(
            "whitening",
            whitening.Settings,
            whitening.draw,
            moves=("whitening",),
            numbers=whitening.numbers,
        ),
    ],
)
