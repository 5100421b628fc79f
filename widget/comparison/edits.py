"""A reader's changes to a shape's training points, in the form that a link holds.

`3:0.5,0.2;7:;1001:0,1` moves point 3, removes point 7 and adds a point. Drawn points are
numbered from 1 and added ones from 1001. Of two entries for one point, the later counts.
"""

import numpy as np

from dimred.checks import Array

from ..engine.settings import to_text
from ..engine.words import InputError, shorten

FIRST_ADDED, MOST_ADDED, FARTHEST = 1001, 100, 10

Edits = dict[int, tuple[float, ...]]  # An empty position removes the point.


def read_edits(text: str) -> Edits:
    edits: Edits = {}
    for entry in filter(None, text.split(";")):
        try:
            number, position = entry.split(":")
            at = tuple(round(float(v), 3) + 0.0 for v in position.split(",") if position)
            if int(number) < 1 or len(at) not in (0, 2) or not all(abs(v) <= FARTHEST for v in at):
                raise ValueError
        except ValueError:
            raise InputError(
                "problem.edit", setting="edits", value=shorten(entry), limit=FARTHEST
            ) from None
        edits[int(number)] = at
    edits = {i: at for i, at in sorted(edits.items()) if at or i < FIRST_ADDED}
    if sum(i >= FIRST_ADDED for i in edits) > MOST_ADDED:
        raise InputError("problem.added", limit=MOST_ADDED)
    return edits


def tidy_edits(text: str) -> str:
    return ";".join(f"{i}:{to_text(at)}" for i, at in read_edits(text).items())


def apply_edits(X: Array, text: str) -> tuple[Array, list[int]]:
    """The edited points, and their numbers."""
    points = dict(enumerate(X.tolist(), 1))
    points |= {i: at for i, at in read_edits(text).items() if i in points or i >= FIRST_ADDED}
    numbers = [i for i, at in points.items() if at]
    if len(numbers) < 2:
        raise InputError("problem.removed")
    return np.array([points[i] for i in numbers]), numbers
