"""t-SNE's map as a plot, and the table that scores every method's map."""

import numpy as np
from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.mapping import Mapping, MapScores
from ..draw.chart import Chart, chart, frame_around
from ..draw.markup import table, tag
from ..draw.ticks import Axis
from ..engine.words import Words
from .classes import training_marks
from .marks import row_places


def map_chart(comparison: Comparison, mapping: Mapping, words: Words) -> Chart:
    """Plot the map. Its axes have no ticks, since its distances have no unit."""
    Z = mapping.tsne.Z
    is_plane = Z.shape[1] > 1
    P = Z if is_plane else np.column_stack([Z, np.arange(len(Z))])
    frame = frame_around(P, "square", equal=is_plane)
    marks, _ = training_marks(frame, P, comparison.data, words)
    name = words("method.tsne")
    across, up = (words("wide.code", method=name, index=j) for j in (1, 2))
    axes = frame.axes(Axis(across, ()), Axis(up if is_plane else words("wide.row"), ()))
    canvas = frame.canvas(marks, row_places(frame, P, range(len(P))))
    return chart(frame, words("wide.codes", method=name, count=len(P)), axes, canvas)


def score_caption(mapping: Mapping, words: Words) -> str:
    return words("map.caption", rows=len(mapping.X), count=mapping.neighbours)


def score_texts(scores: MapScores) -> tuple[str, str]:
    return f"{scores.neighbours_kept:.0%}", f"{scores.distance_order:.2f}"


def score_table(mapping: Mapping, scores: dict[str, MapScores], words: Words) -> Markup:
    """Each method's two scores."""
    rows = []
    for method, values in scores.items():
        cells = zip(score_texts(values), values, strict=True)
        name = words(f"method.{method}")
        rows.append([name, *(tag("td", text, data_value=value) for text, value in cells)])
    head = ["", words("map.kept"), words("map.order")]
    return table(score_caption(mapping, words), head, rows)
