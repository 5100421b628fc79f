"""The drawings that a page fetches only when a reader or a link asks for them."""

from collections.abc import Iterator

from dimred.shapes import SHAPES

from ..comparison.settings import OF_A_SHAPE
from ..comparison.sources import shipped_name
from ..engine.course import Course
from ..engine.messages import State
from ..engine.schema import changed, listed
from .placed import PlacedFigure


def states_of_each_data_set(placed: PlacedFigure, course: Course) -> Iterator[State]:
    """Yield the main widget's state for each data set that its menu or a link can choose."""
    if placed.figure.name != "compare" or placed.hidden("dataset"):
        return
    starts = [placed.state]
    if not placed.hidden("data"):  # The menu is in that panel, which the reader must first open.
        open_now = {"data", *listed(placed.value("panels"))}
        panels = ",".join(name for name in placed.rule("panels").options if name in open_now)
        starts.append(changed(placed.schema, placed.state, {"panels": panels}))
    names = [*(shipped_name(course, shape) for shape in SHAPES), *course.datasets]
    for start in starts:
        for name in names:
            yield changed(placed.schema, start, {"dataset": name})


def states_of_pca_alone(placed: PlacedFigure) -> Iterator[State]:
    """Yield the states of an embed that hides the autoencoder, whose result must not show first."""
    if placed.figure.name == "compare" and placed.linked:
        yield placed.state | {"show": "pca"}
        yield placed.state | {"hide": "autoencoder"}


def ignored_settings(figure: str, state: State, course: Course) -> tuple[str, ...]:
    """Return the settings that make no difference to a drawing: for a table, those of a shape."""
    if figure == "compare" and state.get("dataset") in course.datasets:
        return OF_A_SHAPE
    return ()
