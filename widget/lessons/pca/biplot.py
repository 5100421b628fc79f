"""What components mean: rows by their scores, and columns as arrows."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from dimred import PCA, fit_pca
from dimred.checks import Array
from dimred.scoring import squared_errors

from ...comparison.data import Data
from ...comparison.rows import names_of
from ...draw.chart import Frame, chart, frame_around
from ...draw.labels import GAP, Labeller, arrows, biplot_tips, points_on_arrows
from ...draw.legend import Key, legend
from ...draw.markup import join, scrolling, table, tag
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...engine.words import InputError, Words, percent, shorten, shorten_all
from ...explorer.classes import training_marks
from ...explorer.components import signed
from ..settings import LessonSettings
from .tables import dataset_setting, describe, read_table, table_name

CARS = "1982-cars"
MOST_DRAWN = 5000  # More marks would be slow to draw, and would hide each other.
CROWD = 500  # More marks than this are drawn faintly, so that the arrows show.
MOST_OFFERED = 200  # The rows in the menu
MOST_ARROWS = 8
MOST_LISTED = 200  # The columns in the table
SURELY_NAMED = 3  # The names of these outermost rows move as far as they must, to find room.
MOST_MOVES = 10  # In lines
MARGIN = 1.15  # The frame reaches this far beyond the rows,
OPPOSITE_MARGIN = 0.7  # and this far the opposite way, where arrows may point.
RING = 8  # In pixels
COLUMN_LETTERS = 24  # The longest name that the table has room for


class Layout(NamedTuple):
    """How the names are laid out on a plot of some width. The style sheet shows one layout."""

    kind: str  # Its CSS class
    text_size: float  # Text does not shrink with the plot, so it takes more of a narrow one.
    named: int  # So many of the outermost rows are named, where there is room.
    letters: int  # The longest name


LAYOUTS = (Layout("minor", 1.25, 12, 22), Layout("narrow", 1.8, SURELY_NAMED, 14))


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    dataset: str = dataset_setting(clears=("row", "car"))
    # The chosen row's number in its file. With none, the outermost row is chosen.
    row: int | None = setting(None, Number(1, 1_000_000), "view", clears=("car",))
    car: int | None = setting(None, Number(1, 30), "view")  # Stored links choose a row by place.


class Scores(NamedTuple):
    """A table's first two components, and where each row lies."""

    name: str  # The data set's
    data: Data
    pca: PCA
    Z: Array
    along: Array  # Each row's distance from the mean, within the plane
    off: Array  # Its distance from the plane


def scores_of(course: Course, name: str) -> Scores:
    data = read_table(course, name)
    pca = fit_pca(data.train, 2)
    Z = pca.encode(data.train)
    return Scores(name, data, pca, Z, np.hypot(*Z.T), np.sqrt(squared_errors(pca, data.train)))


def numbers(settings: Settings, course: Course) -> dict[str, Any]:
    """The PCA, its columns, and the rows that lie farthest along its plane and farthest off it."""
    scores = scores_of(course, table_name(course, settings.dataset, CARS))
    farthest = [int(scores.along.argmax()), int(scores.off.argmax())]
    along, off = row_names(scores.data, farthest, course.words)
    return {
        "pca": scores.pca,
        "columns": scores.data.columns,
        "farthest_along": along,
        "farthest_off": off if len(scores.data.columns) > 2 else "",
    }


def row_names(data: Data, rows: list[int], words: Words) -> list[str]:
    """What these rows are called. One that has no name goes by its number in the file."""
    return [
        name or words("row.row", number=data.numbers[i])
        for i, name in zip(rows, names_of(data, rows), strict=True)
    ]


def chosen_row(settings: Settings, scores: Scores) -> int:
    """The index of the row that the settings choose."""
    if settings.row is not None:
        name, wanted, known = "row", settings.row, list(scores.data.numbers)
    elif settings.car is not None:
        name, wanted, known = "car", settings.car, (scores.data.order + 1).tolist()
    else:
        return int(scores.along.argmax())
    if wanted not in known:
        raise InputError("biplot.no_row", setting=name, number=wanted)
    return known.index(wanted)


def largest(values: Array, count: int) -> list[int]:
    """The indices of that many of the values, largest first."""
    return [int(i) for i in np.argsort(-values, kind="stable")[:count]]


def offered_rows(scores: Scores, chosen: int) -> list[int]:
    """The rows that a reader can choose: all, or of a long table, the odd ones of both kinds."""
    if len(scores.Z) <= MOST_OFFERED:
        return list(range(len(scores.Z)))
    rows = {chosen, *largest(scores.along, MOST_OFFERED // 2)}
    if len(scores.data.columns) > 2:
        rows.update(largest(scores.off, MOST_OFFERED // 2))
    return sorted(rows)


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    course, words = context.course, context.course.words
    name = table_name(course, settings.dataset, CARS)
    yield {"type": "need", "file": f"data-{name}"}
    if "scores" not in context.kept or context.kept["scores"].name != name:
        context.kept["scores"] = scores_of(course, name)
    scores: Scores = context.kept["scores"]
    data = scores.data
    chosen = chosen_row(settings, scores)
    offered = offered_rows(scores, chosen)
    plot, keys = biplot(scores, chosen, offered, words)
    about = words("biplot.about", title=course.datasets[name].title, about=describe(data, words))
    if len(offered) < len(data.train):
        about = f"{about} {words('biplot.offered', count=len(offered))}"
    slots: dict[str, str] = {
        "plot": plot,
        "legend": legend(keys),
        "rows": row_options(data, offered, chosen, words),
        "table": loadings_table(scores, chosen, words),
        "verdict": join([verdict(scores, chosen, words)]),
        "about": join([about]),
    }
    return Drawing(slots)


def verdict(scores: Scores, chosen: int, words: Words) -> str:
    data = scores.data
    form = ".1f" if data.scale == "standard" else ".3g"  # A table's own units may be of any size.
    return words(
        "biplot.verdict" if len(data.columns) > 2 else "biplot.flat",
        name=shorten(row_names(data, [chosen], words)[0]),
        along=format(scores.along[chosen], form),
        off=format(scores.off[chosen], form),
    )


def heaviest_columns(pca: PCA, count: int) -> list[int]:
    """The columns that weigh most in the plane, in the table's order."""
    return sorted(largest(np.hypot(*pca.components.T), count))


def biplot(
    scores: Scores, chosen: int, offered: list[int], words: Words
) -> tuple[Markup, list[Key]]:
    """The chart, with a ring around the chosen row, and its keys."""
    data, pca, Z = scores.data, scores.pca, scores.Z
    frame = frame_around(np.vstack([MARGIN * Z, -OPPOSITE_MARGIN * Z]), "plane", equal=True)
    columns = heaviest_columns(pca, MOST_ARROWS)
    tips = biplot_tips(frame, pca.components[columns])
    marks, keys = training_marks(frame, Z[:MOST_DRAWN], data, words)
    if data.colour is None:
        keys[0] = Key("dot", words("biplot.rows"))  # Here no rows are set apart for training.
    if len(Z) > CROWD:
        marks = tag("g", marks, opacity=0.4)
    across, up = (
        words("wide.pc_share", index=j + 1, share=percent(pca.variance_shares[j])) for j in (0, 1)
    )
    plot = chart(
        frame,
        words("biplot.plot"),
        frame.axes(across, up),
        frame.canvas(marks, arrows(frame, np.zeros_like(tips), tips, "loading")),
        *(labels(frame, layout, scores, chosen, columns, words) for layout in LAYOUTS),
        frame.circle(Z[chosen], RING, "ring"),
        click_targets(frame, Z[offered], [data.numbers[i] for i in offered]),
    )
    loadings = words("control.loadings")
    if len(columns) < len(data.columns):
        loadings = words("biplot.longest", count=len(columns), d=len(data.columns))
    return plot.html(), [*keys, Key("loading", loadings)]


def labels(
    frame: Frame, layout: Layout, scores: Scores, chosen: int, columns: list[int], words: Words
) -> Markup:
    """The names of the chosen row, the outermost rows and the arrows, in one layout."""
    labeller = Labeller(frame, layout.text_size)  # What it places first is surest of room.
    tips = biplot_tips(frame, scores.pca.components[columns])
    outermost = [i for i in largest(scores.along[:MOST_DRAWN], layout.named) if i != chosen]
    clear_of = np.vstack([points_on_arrows(tips), scores.Z[outermost[:SURELY_NAMED]]])
    labeller.reserve(scores.Z[chosen], RING)

    def name_rows(rows: list[int], kind: str, moves: int, gap: int = GAP) -> Markup:
        names = shorten_all(row_names(scores.data, rows, words), layout.letters)
        return labeller.place(scores.Z[rows], names, kind, moves, gap, clear_of)

    column_names = shorten_all([scores.data.columns[j] for j in columns], layout.letters)
    return tag(
        "g",
        name_rows([chosen], "title halo chosen", MOST_MOVES, gap=RING + GAP),
        labeller.place(tips, column_names, "title halo", MOST_MOVES, clear_of=clear_of),
        name_rows(outermost[:SURELY_NAMED], "halo", MOST_MOVES),
        name_rows(outermost[SURELY_NAMED:], "halo", moves=1),
        class_=layout.kind,
    )


def click_targets(frame: Frame, Z: Array, rows: list[int]) -> Markup:
    """An unseen circle over each point, which chooses the row of that number."""
    circles = []
    for row, z in zip(rows, Z, strict=True):
        x, y = frame.at(*z)
        circles.append(tag("circle", cx=x, cy=y, r=9, data_pick=row))
    return join(circles)


def row_options(data: Data, rows: list[int], chosen: int, words: Words) -> Markup:
    """The menu's options, in order of name, or of number where rows have no names."""
    names = dict(zip(rows, names_of(data, rows), strict=True))
    rows = sorted(rows, key=lambda i: (names[i] or "", data.numbers[i]))
    texts = shorten_all(row_names(data, rows, words))
    return join(
        tag("option", text, value=data.numbers[i], selected="" if i == chosen else None)
        for i, text in zip(rows, texts, strict=True)
    )


def loadings_table(scores: Scores, chosen: int, words: Words) -> Markup:
    """For each column: the chosen row's value, the mean, and the two loadings."""
    data, V = scores.data, scores.pca.components
    head = ["", words("biplot.own"), words("biplot.mean")]
    head += [words("wide.pc", index=j) for j in (1, 2)]
    values, means = data.with_gaps[chosen], data.original.mean(axis=0)
    columns = heaviest_columns(scores.pca, MOST_LISTED)
    names = shorten_all([data.columns[j] for j in columns], COLUMN_LETTERS)
    rows = []
    for j, name in zip(columns, names, strict=True):
        value = "–" if np.isnan(values[j]) else f"{values[j]:g}"
        rows.append([name, value, f"{means[j]:.4g}", *map(signed, V[j])])
    caption = words("biplot.caption")
    if len(columns) < len(V):
        caption += " " + words("wide.heaviest", count=len(columns), d=len(V))
    return scrolling(table(caption, head, rows), len(rows))
