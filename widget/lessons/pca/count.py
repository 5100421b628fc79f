"""How many components: their shares, the running total, and parallel analysis."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimred import fit_pca, standard_scaling
from dimred.checks import Array
from dimred.choosing import above_chance, chance_eigenvalues
from dimred.rng import gaussians

from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...draw.ticks import named_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Choice, Number, setting
from ...engine.words import Words, percent
from ..samples import need_table, whole_table
from ..settings import LessonSettings

TABLES = ("wine", "penguins", "iris")
NOISE_SHAPE = (60, 10)  # So few rows that chance alone makes the shares uneven
LISTED = 5  # The components in the table. The chart shows them all.
BAR_WIDTH = 0.7


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    measurements: str = setting("wine", Choice((*TABLES, "noise")), clears=("kept",))
    kept: int = setting(2, Number(1, 13))


def numbers(settings: Settings, course: Course) -> dict[str, Any]:
    """Each component's share of the variance, what chance reaches, and how many beat that."""
    if settings.measurements == "noise":
        X = gaussians(2, NOISE_SHAPE)
    else:
        X = whole_table(course, settings.measurements).train
    X = standard_scaling(X).apply(X)
    pca = fit_pca(X)
    chance = chance_eigenvalues(X)
    return {
        "shares": pca.variance_shares,
        "chance": chance / pca.eigenvalues.sum(),
        "count": above_chance(pca.eigenvalues, chance),
    }


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    if settings.measurements in TABLES:
        yield need_table(context.course, settings.measurements)
    words = context.course.words
    results = numbers(settings, context.course)
    shares, chance = results["shares"], results["chance"]
    d = len(shares)
    k = min(settings.kept, d)
    kept_share = percent(np.cumsum(shares)[k - 1])
    keys = [
        Key("bar kept", words("count.share")),
        Key("own", words("count.total")),
        Key("lost dashed", words("count.chance")),
    ]
    verdict = words("count.verdict", k=k, d=d, share=kept_share, count=results["count"])
    slots: dict[str, str] = {
        "plot": scree_plot(shares, chance, k, words),
        "legend": legend(keys),
        "table": shares_table(shares, chance, words),
        "verdict": join([verdict]),
    }
    return Drawing(slots, controls={"kept": {"max": d, "value": k}}, quick=True)


def scree_plot(shares: Array, chance: Array, k: int, words: Words) -> str:
    """A bar for each share, with lines for their running total and for chance."""
    d = len(shares)
    index = np.arange(1.0, d + 1)
    frame = Frame((0.4, d + 0.6), (0, 103), "plane")
    running = np.column_stack([index, 100 * np.cumsum(shares)])
    canvas = frame.canvas(
        frame.bars(index[:k], 100 * shares[:k], BAR_WIDTH, "bar kept"),
        frame.bars(index[k:], 100 * shares[k:], BAR_WIDTH, "bar"),
        frame.line(running, "own"),
        frame.dots(running, "dot own"),
        frame.line(np.column_stack([index, 100 * chance]), "lost dashed"),
    )
    axes = frame.axes(named_axis(words("wide.component"), *frame.x, [*range(1, d + 1)]), "%")
    ring = frame.circle(running[k - 1], 7, "ring")
    return chart(frame, words("count.bars"), axes, canvas, ring).html()


def shares_table(shares: Array, chance: Array, words: Words) -> str:
    totals = np.cumsum(shares)
    head = ["", words("count.share"), words("count.total"), words("count.by_chance")]
    rows = [
        [words("wide.pc", index=j + 1), percent(shares[j]), percent(totals[j]), percent(chance[j])]
        for j in range(min(len(shares), LISTED))
    ]
    return table(words("count.caption"), head, rows)
