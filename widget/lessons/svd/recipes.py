"""Rows or columns: one SVD of a small table compresses either."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from dimred import truncated_svd
from dimred.checks import Array

from ...draw.markup import join, table, tag
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import percent
from ..settings import LessonSettings
from .picture import shares

DISHES = ("pancakes", "waffles", "cake", "soup", "salsa", "pizza")
INGREDIENTS = ("flour", "egg", "sugar", "tomato", "onion")
AMOUNTS = np.array(  # Made up, on a scale of 0 to 5
    [
        [4, 3, 1, 0, 0],
        [4, 3, 2, 0, 0],
        [4, 4, 4, 0, 0],
        [0, 0, 0, 5, 3],
        [0, 0, 1, 4, 3],
        [4, 0, 0, 3, 1],
    ],
    dtype=float,
)
DARKEST = 3  # The style sheet shades the classes heat-1 to heat-3.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    keep: int = setting(2, Number(1, 4))


def shaded(
    caption: str, rows: Sequence[str], columns: Sequence[str], M: Array, form: str
) -> Markup:
    """A matrix as a table, with each cell shaded by its size. `form` formats the numbers."""

    def cell(value: float) -> Markup:
        text = format(round(value, 1) + 0.0, form).replace("-", "−")  # -0.0 + 0.0 is 0.0.
        heat = f"heat-{round(DARKEST * abs(value) / np.abs(M).max())}"
        return tag("td", text, class_=f"{heat} negative" if value < 0 else heat)

    body = [[name, *map(cell, row)] for name, row in zip(rows, M, strict=True)]
    return table(caption, ["", *columns], body)


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    k = settings.keep
    svd = truncated_svd(AMOUNTS, k)
    dishes = [words(f"recipes.{name}") for name in DISHES]
    ingredients = [words(f"recipes.{name}") for name in INGREDIENTS]
    themes = [words("recipes.theme", j=j + 1) for j in range(k)]
    _, kept = shares(truncated_svd(AMOUNTS, len(INGREDIENTS)).sigma, k)
    slots: dict[str, str] = {
        "whole": shaded(words("recipes.whole"), dishes, ingredients, AMOUNTS, ".0f"),
        "narrow": shaded(words("recipes.narrow"), dishes, themes, svd.compress_columns(), ".1f"),
        "short": shaded(words("recipes.short"), themes, ingredients, svd.compress_rows(), ".1f"),
        "verdict": join([words("recipes.verdict", k=k, share=percent(kept))]),
    }
    return Drawing(slots, quick=True)
