"""Which rows are drawn, and how a label column sorts them into classes."""

from collections import Counter

import numpy as np

from dimred.checks import Array

from ..comparison.data import Data
from ..draw.chart import Frame
from ..draw.legend import Key
from ..draw.markup import Html, join
from ..tables.selection import MOST_CLASSES
from ..words import Words, shorten

DRAWN = 600  # A table's rows are shuffled, so its first rows are a random sample.


def labels(data: Data, rows: int | None = None) -> list[str] | None:
    """The label of each point, training rows first."""
    if data.source is None or data.selection is None or data.selection.label is None:
        return None
    everyone = data.source.table.columns[data.selection.label].labels()
    return [everyone[i] for i in data.order[:rows]]


def training_marks(frame: Frame, P: Array, data: Data, words: Words) -> tuple[Html, list[Key]]:
    """P holds the places of the drawn training rows."""
    names, keys = labels(data, len(P)), []
    if len(P) < len(data.train):
        keys.append(Key("", words("legend.sample", drawn=len(P), rows=f"{len(data.train):,}")))
    if names is None:
        return frame.dots(P, "dot"), [Key("dot", words("legend.train")), *keys]

    counts = Counter(names)
    room = MOST_CLASSES - (len(counts) > MOST_CLASSES)
    classes = {name: i for i, name in enumerate(sorted(n for n, _ in counts.most_common(room)))}
    which = np.array([classes.get(name, room) for name in names])
    texts = [shorten(name, 24) or words("legend.unlabelled") for name in classes]
    texts += [words("legend.other")] * (len(counts) > room)
    marks = join(frame.symbols(P[which == i], i) for i in range(len(texts)))
    return marks, [Key(f"symbol class-{i}", text) for i, text in enumerate(texts)] + keys


def fresh_marks(frame: Frame, P: Array) -> Html:
    return join([frame.dots(P, "dot fresh"), frame.dots(P, "dot hole")])
