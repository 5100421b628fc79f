"""What components mean: rows by their scores, and columns as arrows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from dimred import PCA, fit_pca
from dimred.checks import Array
from dimred.scoring import squared_errors

from ...comparison.data import Data
from ...comparison.rows import names_of
from ...draw.chart import Frame, chart, frame_around
from ...draw.labels import Labeller, biplot_arrows
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...engine.words import Words, percent, shorten
from ...explorer.classes import training_marks
from ...explorer.components import signed
from ..samples import need_table, whole_table
from ..settings import LessonSettings

CARS = "1982-cars"
NAMED = 12  # The outermost cars are named in the plot, where there is room.
CHOSEN_LETTERS, OTHER_LETTERS = 24, 16  # The longest names that the plot has room for
TEXT_SIZE = 1.15  # The room allowed for a name, as a multiple of the usual
MARGIN = 1.15  # The frame reaches this far beyond the cars,
OPPOSITE_MARGIN = 0.7  # and this far the opposite way, where arrows may point.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    car: int = setting(27, Number(1, 30), "view")  # Its place in the table


def numbers(settings: Settings, course: Course) -> dict[str, Any]:
    """The PCA, and the cars that lie farthest along its plane and farthest off it."""
    data = whole_table(course, CARS)
    pca = fit_pca(data.train, 2)
    names = car_names(data)
    off = names[int(squared_errors(pca, data.train).argmax())]
    along = names[int(np.hypot(*pca.encode(data.train).T).argmax())]
    return {"pca": pca, "farthest_along": along, "farthest_off": off}


def car_names(data: Data) -> list[str]:
    return [str(name) for name in names_of(data, list(range(len(data.train))))]


def car_numbers(data: Data) -> list[int]:
    """The value of the `car` setting for each row, since the rows are shuffled."""
    return [int(place) + 1 for place in data.order]


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    yield need_table(context.course, CARS)
    words = context.course.words
    data = whole_table(context.course, CARS)
    pca = fit_pca(data.train, 2)
    chosen = car_numbers(data).index(settings.car)
    plot, keys = biplot(data, pca, chosen, words)
    along = np.hypot(*pca.encode(data.train)[chosen])
    off = squared_errors(pca, data.train)[chosen] ** 0.5
    name = car_names(data)[chosen]
    verdict = words("biplot.verdict", name=name, along=f"{along:.1f}", off=f"{off:.1f}")
    slots: dict[str, str] = {
        "plot": plot,
        "legend": legend(keys),
        "cars": car_options(data, settings.car),
        "table": loadings_table(data, pca, chosen, words),
        "verdict": join([verdict]),
        "credit": join([context.course.datasets[CARS].credit]),
    }
    return Drawing(slots)


def biplot(data: Data, pca: PCA, chosen: int, words: Words) -> tuple[Markup, list[Key]]:
    """The chart, with a ring around the chosen row, and its keys."""
    Z = pca.encode(data.train)
    names = car_names(data)
    frame = frame_around(np.vstack([MARGIN * Z, -OPPOSITE_MARGIN * Z]), "plane", equal=True)

    labeller = Labeller(frame, TEXT_SIZE)  # What it places first is surest of room.
    chosen_name = shorten(names[chosen], CHOSEN_LETTERS)
    chosen_label = labeller.place(Z[[chosen]], [chosen_name], "title halo chosen")
    shafts, column_labels = biplot_arrows(labeller, pca.components, data.columns)
    outermost = [i for i in np.argsort(-np.hypot(*Z.T))[:NAMED] if i != chosen]
    other_names = [shorten(names[i], OTHER_LETTERS) for i in outermost]
    other_labels = labeller.place(Z[outermost], other_names, "halo minor")

    marks, keys = training_marks(frame, Z, data, words)
    across, up = (
        words("wide.pc_share", index=j + 1, share=percent(pca.variance_shares[j])) for j in (0, 1)
    )
    plot = chart(
        frame,
        words("biplot.plot"),
        frame.axes(across, up),
        frame.canvas(shafts, marks),
        other_labels,
        column_labels,
        chosen_label,
        frame.circle(Z[chosen], 8, "ring"),
        click_targets(frame, Z, car_numbers(data)),
    )
    return plot.html(), [*keys, Key("loading", words("control.loadings"))]


def click_targets(frame: Frame, Z: Array, cars: list[int]) -> Markup:
    """An unseen circle over each car, which chooses it."""
    circles = []
    for car, z in zip(cars, Z, strict=True):
        x, y = frame.at(*z)
        circles.append(tag("circle", cx=x, cy=y, r=9, data_pick=car))
    return join(circles)


def car_options(data: Data, chosen_car: int) -> Markup:
    """The menu's options, in order of name."""
    return join(
        tag("option", name, value=car, selected="" if car == chosen_car else None)
        for name, car in sorted(zip(car_names(data), car_numbers(data), strict=True))
    )


def loadings_table(data: Data, pca: PCA, chosen: int, words: Words) -> Markup:
    """For each column: the chosen car's value, the mean, and the two loadings."""
    head = ["", words("biplot.own"), words("biplot.mean")]
    head += [words("wide.pc", index=j) for j in (1, 2)]
    values, means = data.original[chosen], data.original.mean(axis=0)
    rows = [
        [name, f"{values[j]:g}", f"{means[j]:.4g}", *map(signed, pca.components[j])]
        for j, name in enumerate(data.columns)
    ]
    return table(words("biplot.caption"), head, rows)
