"""Marking the training rows by a column: symbols for classes, and shades for numbers."""

from collections import Counter

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.data import Data
from ..draw.chart import Frame
from ..draw.legend import Key
from ..draw.markup import join
from ..draw.ticks import short
from ..engine.words import Words, shorten, shorten_all
from ..tables.selection import MOST_CLASSES

SHADES = 6  # The style sheet has ramp-0 to ramp-5.
NO_SHADE = -1  # For a missing value
CLASS_NAME_LENGTH = 24  # Characters, so that a legend's keys stay short


def training_marks(frame: Frame, P: Array, data: Data, words: Words) -> tuple[Markup, list[Key]]:
    """Mark the first training rows, which lie at the points P. Give the marks and their keys."""
    if data.along is not None:
        marks, _ = shaded_dots(frame, P, data.along[: len(P)], words)
        start = Key("dot ramp-0", words("solid.start"))
        end = Key(f"dot ramp-{SHADES - 1}", words("solid.end"))
        return marks, [start, end]

    marks, keys = marks_by_column(frame, P, data, words)
    if len(P) < len(data.train):
        keys.append(Key("", words("legend.sample", drawn=len(P), rows=f"{len(data.train):,}")))
    return marks, keys


def marks_by_column(frame: Frame, P: Array, data: Data, words: Words) -> tuple[Markup, list[Key]]:
    """Choose plain dots, shades or symbols, by what the column to colour by holds."""
    if data.source is None or data.colour is None:
        return frame.dots(P, "dot"), [Key("dot", words("legend.train"))]
    table = data.source.table
    rows = data.order[: len(P)]
    values = table.values[rows, data.colour]
    distinct_numbers = set(values[~np.isnan(values)].tolist())
    if len(distinct_numbers) > MOST_CLASSES:
        marks, keys = shaded_dots(frame, P, values, words)
        return marks, [Key("", shorten(table.names[data.colour])), *keys]
    return class_symbols(frame, P, table.cells(data.colour, rows), values, words)


def class_symbols(
    frame: Frame, P: Array, labels: list[str], values: Array, words: Words
) -> tuple[Markup, list[Key]]:
    """A symbol for each class. If there are too many, the rarest share the last symbol.

    `values` holds each label as a number, or NaN. Numbers are listed in order, before any text.
    """
    counts = Counter(labels)
    too_many = len(counts) > MOST_CLASSES
    named_count = MOST_CLASSES - 1 if too_many else MOST_CLASSES
    rank = dict(zip(labels, np.nan_to_num(values, nan=np.inf).tolist(), strict=True))
    named = [label for label, _ in counts.most_common(named_count)]
    named.sort(key=lambda label: (rank[label], label))

    symbol_of = {label: i for i, label in enumerate(named)}
    symbols = np.array([symbol_of.get(label, named_count) for label in labels])
    texts = [text or words("legend.unlabelled") for text in shorten_all(named, CLASS_NAME_LENGTH)]
    if too_many:
        texts.append(words("legend.other"))
    marks = join(frame.symbols(P[symbols == i], i) for i in range(len(texts)))
    return marks, [Key(f"symbol class-{i}", text) for i, text in enumerate(texts)]


def shaded_dots(frame: Frame, P: Array, values: Array, words: Words) -> tuple[Markup, list[Key]]:
    """Dots shaded from the lowest value to the highest, with about as many in each shade."""
    present = ~np.isnan(values)
    ordered = np.sort(values[present])
    edges = ordered[np.arange(1, SHADES) * len(ordered) // SHADES]
    shades = np.where(present, np.searchsorted(edges, values, side="right"), NO_SHADE)
    marks, keys = [], []
    for shade in sorted(set(shades.tolist())):
        if shade == NO_SHADE:
            key = Key("dot", words("legend.unlabelled"))
        else:
            key = Key(f"dot ramp-{shade}", range_text(values[shades == shade]))
        marks.append(frame.dots(P[shades == shade], key.kind))
        keys.append(key)
    return join(marks), keys


def range_text(values: Array) -> str:
    """The least and the greatest value, or just one if they read the same."""
    low, high = (short(float(f"{value:.4g}")) for value in (values.min(), values.max()))
    return low if low == high else f"{low} – {high}"
