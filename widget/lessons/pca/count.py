"""How many components: their shares, the running total, and parallel analysis."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from dimred import fit_pca, standard_scaling
from dimred.checks import Array
from dimred.choosing import above_chance, chance_eigenvalues
from dimred.rng import gaussians

from ...comparison.sources import shipped_name
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...draw.ticks import named_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Choice, Number, setting
from ...engine.words import InputError, Words, percent
from ..settings import LessonSettings
from .tables import dataset_setting, describe, read_table, table_name

TABLES = ("wine", "penguins", "iris")
NOISE_SHAPE = (60, 10)  # So few rows that chance alone makes the shares uneven
LISTED = 5  # The components in the table
MOST_BARS = 64  # More would be too thin to see.
MOST_TICKS = 13  # Up to here, every bar has its number, and a dot on the running total.
MOST_CELLS = 1_000_000  # Every shuffle is held at once, and a browser has no room for more.
BAR_WIDTH = 0.7


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    dataset: str = dataset_setting(clears=("measurements", "kept"))
    # What the reader looks at in place of the data set
    measurements: str = setting("", Choice((*TABLES, "noise")), clears=("kept",))
    kept: int = setting(2, Number(1, MOST_BARS))


class Analysis(NamedTuple):
    """The parallel analysis of one table."""

    name: str | None  # The data set's, or None for noise
    shares: Array
    chance: Array  # The share that each component reaches when the columns are shuffled
    significant: int  # How many components beat that
    about: str


def shown_table(settings: Settings, course: Course) -> str | None:
    """The course's name for the table in view, or None for noise."""
    own = table_name(course, settings.dataset, TABLES[0])
    if settings.measurements == "noise":
        return None
    if settings.measurements:
        return shipped_name(course, settings.measurements)
    return own


def analyse(course: Course, name: str | None) -> Analysis:
    if name is None:
        X = gaussians(2, NOISE_SHAPE)
        X = standard_scaling(X).apply(X)
        about = course.words("count.random", rows=len(X), columns=X.shape[1])
    else:
        data = read_table(course, name)
        X, about = data.train, describe(data, course.words)
    if X.size > MOST_CELLS:
        raise InputError("count.too_large", cells=f"{X.size:,}", limit=f"{MOST_CELLS:,}")
    pca = fit_pca(X)
    chance = chance_eigenvalues(X)
    significant = above_chance(pca.eigenvalues, chance)
    return Analysis(name, pca.variance_shares, chance / pca.eigenvalues.sum(), significant, about)


def numbers(settings: Settings, course: Course) -> dict[str, Any]:
    """Each component's share of the variance, what chance reaches, and how many beat that."""
    analysis = analyse(course, shown_table(settings, course))
    return {"shares": analysis.shares, "chance": analysis.chance, "count": analysis.significant}


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    course, words = context.course, context.course.words
    name = shown_table(settings, course)
    if name is not None:
        yield {"type": "need", "file": f"data-{name}"}
    if "analysis" not in context.kept or context.kept["analysis"].name != name:
        context.kept["analysis"] = analyse(course, name)  # So that the slider shuffles nothing
    analysis: Analysis = context.kept["analysis"]
    shares, chance = analysis.shares, analysis.chance
    d = len(shares)
    bars = min(d, MOST_BARS)
    k = min(settings.kept, bars)
    kept_share = percent(np.cumsum(shares)[k - 1])
    keys = [
        Key("bar kept", words("count.share")),
        Key("own", words("count.total")),
        Key("lost dashed", words("count.chance")),
    ]
    if bars < d:
        keys.append(Key("", words("count.first", count=bars, d=d)))
    verdict = words("count.verdict", k=k, d=d, share=kept_share, count=analysis.significant)
    slots: dict[str, str] = {
        "plot": scree_plot(shares[:bars], chance[:bars], k, words),
        "legend": legend(keys),
        "tables": table_options(settings, course),
        "table": shares_table(shares, chance, words),
        "verdict": join([verdict]),
        "about": join([analysis.about]),
    }
    return Drawing(slots, controls={"kept": {"max": bars, "value": k}}, quick=True)


def table_options(settings: Settings, course: Course) -> Markup:
    """The menu's options: the lesson's data set, or else the shipped tables, and then noise."""
    titles = {}
    if settings.dataset:
        titles[""] = course.datasets[table_name(course, settings.dataset, TABLES[0])].title
    for name in TABLES:
        if not settings.dataset or name == settings.measurements:
            titles[name] = course.datasets[shipped_name(course, name)].title
    titles["noise"] = course.words("count.noise")
    chosen = settings.measurements or next(iter(titles))
    return join(
        tag("option", title, value=value, selected="" if value == chosen else None)
        for value, title in titles.items()
    )


def scree_plot(shares: Array, chance: Array, k: int, words: Words) -> str:
    """A bar for each share, with lines for their running total and for chance."""
    d = len(shares)
    index = np.arange(1.0, d + 1)
    frame = Frame((0.4, d + 0.6), (0, 103), "plane")
    running = np.column_stack([index, 100 * np.cumsum(shares)])
    marks = [
        frame.bars(index[:k], 100 * shares[:k], BAR_WIDTH, "bar kept"),
        frame.bars(index[k:], 100 * shares[k:], BAR_WIDTH, "bar"),
        frame.line(running, "own"),
        frame.line(np.column_stack([index, 100 * chance]), "lost dashed"),
    ]
    if d <= MOST_TICKS:
        marks.append(frame.dots(running, "dot own"))
        ticks = [*range(1, d + 1)]
    else:
        step = 5 if d < 40 else 10
        ticks = [1, *range(step, d + 1, step)]
    axes = frame.axes(named_axis(words("wide.component"), *frame.x, ticks), "%")
    ring = frame.circle(running[k - 1], 7, "ring")
    return chart(frame, words("count.bars"), axes, frame.canvas(*marks), ring).html()


def shares_table(shares: Array, chance: Array, words: Words) -> str:
    totals = np.cumsum(shares)
    head = ["", words("count.share"), words("count.total"), words("count.by_chance")]
    rows = [
        [words("wide.pc", index=j + 1), percent(shares[j]), percent(totals[j]), percent(chance[j])]
        for j in range(min(len(shares), LISTED))
    ]
    return table(words("count.caption"), head, rows)
