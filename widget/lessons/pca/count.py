"""How many components: their shares, the running total, and parallel analysis."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimred import fit_pca, standard_scaling
from dimred.choosing import above_chance, chance_eigenvalues
from dimred.rng import gaussians

from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...draw.ticks import named_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Choice, Number, setting
from ...engine.words import percent
from ..samples import whole_table
from ..settings import LessonSettings

TABLES = ("wine", "penguins", "iris")
LISTED = 5


@dataclass(frozen=True)
class Settings(LessonSettings):
    measurements: str = setting("wine", Choice((*TABLES, "noise")), clears=("kept",))
    kept: int = setting(2, Number(1, 13))


def numbers(s: Settings, course: Course) -> dict[str, Any]:
    noise = s.measurements == "noise"
    X = gaussians(2, (60, 10)) if noise else whole_table(course, s.measurements).train
    X = standard_scaling(X).apply(X)
    pca, chance = fit_pca(X), chance_eigenvalues(X)
    shares = {"shares": pca.variance_shares, "chance": chance / pca.eigenvalues.sum()}
    return shares | {"count": above_chance(pca.eigenvalues, chance)}


def draw(s: Settings, context: Context) -> Work[Drawing]:
    if s.measurements in TABLES:
        yield {"type": "need", "file": f"data-{s.measurements}"}
    words, found = context.course.words, numbers(s, context.course)
    shares, chance = found["shares"], found["chance"]
    d, totals = len(shares), np.cumsum(shares)
    k, index = min(s.kept, d), np.arange(1.0, d + 1)
    frame = Frame((0.4, d + 0.6), (0, 103), "plane")
    running, luck = (np.column_stack([index, 100 * each]) for each in (totals, chance))
    canvas = frame.canvas(
        frame.bars(index[:k], 100 * shares[:k], 0.7, "bar kept"),
        frame.bars(index[k:], 100 * shares[k:], 0.7, "bar"),
        frame.line(running, "own"),
        frame.dots(running, "dot own"),
        frame.line(luck, "lost dashed"),
    )
    axes = frame.axes(named_axis(words("wide.component"), *frame.x, [*range(1, d + 1)]), "%")
    ring = frame.circle(running[k - 1], 7, "ring")
    rows = (
        [words("wide.pc", index=j + 1), *map(percent, (shares[j], totals[j], chance[j]))]
        for j in range(min(d, LISTED))
    )
    head = ["", *(words(f"count.{key}") for key in ("share", "total", "by_chance"))]
    keys = [("bar kept", "share"), ("own", "total"), ("lost dashed", "chance")]
    told = words("count.verdict", k=k, d=d, share=percent(totals[k - 1]), count=found["count"])
    slots = {
        "plot": chart(frame, words("count.bars"), axes, canvas, ring).html(),
        "legend": legend(Key(kind, words(f"count.{key}")) for kind, key in keys),
        "table": table(words("count.caption"), head, rows),
        "verdict": join([told]),
    }
    return Drawing({**slots}, controls={"kept": {"max": d, "value": k}}, quick=True)
