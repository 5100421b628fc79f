"""Which rows are drawn, and how a label column sorts them into classes."""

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

SHADES = 6
DRAWN = 600  # A table's rows are shuffled, so its first rows are a random sample.


def line_of(method: str) -> str:
    """The class that draws a method."""
    return method if method in ("pca", "autoencoder") else "method"


def colour_values(data: Data, count: int) -> list[str] | None:
    """What the first training rows are coloured by, as text."""
    if data.source is None or data.colour is None:
        return None
    return data.source.table.cells(data.colour, data.order[:count])


def training_marks(frame: Frame, P: Array, data: Data, words: Words) -> tuple[Markup, list[Key]]:
    """P holds the places of the drawn training rows."""
    names, keys = colour_values(data, len(P)), []
    if len(P) < len(data.train):
        keys.append(Key("", words("legend.sample", drawn=len(P), rows=f"{len(data.train):,}")))
    if data.along is not None:
        marks = ramp(frame, P, data.along[: len(P)], words)[0]
        return marks, [
            Key("dot ramp-0", words("solid.start")),
            Key("dot ramp-5", words("solid.end")),
        ]
    if names is None:
        return frame.dots(P, "dot"), [Key("dot", words("legend.train")), *keys]

    assert data.source is not None and data.colour is not None
    values, counts = data.source.table.values[data.order[: len(P)], data.colour], Counter(names)
    if len(set(values[values == values].tolist())) > MOST_CLASSES:
        marks, ramp_keys = ramp(frame, P, values, words)
        return marks, [Key("", shorten(data.source.table.names[data.colour])), *ramp_keys, *keys]

    room = MOST_CLASSES - (len(counts) > MOST_CLASSES)
    rank = dict(zip(names, np.nan_to_num(values, nan=np.inf).tolist(), strict=True))
    commonest = sorted((n for n, _ in counts.most_common(room)), key=lambda n: (rank[n], n))
    classes = {name: i for i, name in enumerate(commonest)}
    which = np.array([classes.get(name, room) for name in names])
    texts = [name or words("legend.unlabelled") for name in shorten_all(list(classes), 24)]
    texts += [words("legend.other")] * (len(counts) > room)
    marks = join(frame.symbols(P[which == i], i) for i in range(len(texts)))
    return marks, [Key(f"symbol class-{i}", text) for i, text in enumerate(texts)] + keys


def ramp(frame: Frame, P: Array, values: Array, words: Words) -> tuple[Markup, list[Key]]:
    """Shades from low to high, each for about as many rows."""
    known = np.sort(values[values == values])
    edges = known[np.arange(1, SHADES) * len(known) // SHADES]
    shade = np.where(values == values, np.searchsorted(edges, values, side="right"), -1)
    marks, keys = [], []
    for i in sorted(set(shade.tolist())):
        kind, those = f"dot ramp-{i}" if i >= 0 else "dot", values[shade == i]
        span = dict.fromkeys(short(float(f"{v:.4g}")) for v in (those.min(), those.max()))
        marks.append(frame.dots(P[shade == i], kind))
        keys.append(Key(kind, " – ".join(span) if i >= 0 else words("legend.unlabelled")))
    return join(marks), keys


def fresh_marks(frame: Frame, P: Array) -> Markup:
    return join([frame.dots(P, "dot fresh"), frame.dots(P, "dot hole")])
