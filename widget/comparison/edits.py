"""A reader's changes to a shape's training points, in the form that a link holds.

`3:0.5,0.2;7:;1001:0,1` moves point 3, removes point 7 and adds a point. Drawn points are
numbered from 1 and added ones from 1001. Of two entries for one point, the later counts.
"""

import numpy as np

from dimred.checks import Array

from ..engine.settings import to_text
from ..engine.words import InputError, shorten

FIRST_ADDED = 1001  # Clear of the drawn points' numbers
MOST_ADDED = 100  # Keeps a link to a usable length
FARTHEST = 10  # From the origin on either axis, which is far outside the plot
DECIMALS = 3  # Finer than a pixel

Position = tuple[float, ...]  # (x, y), or empty to remove the point
Edits = dict[int, Position]  # By the point's number


def read_edits(text: str) -> Edits:
    """Parse the `edits` setting, in order of number."""
    entries = dict(read_entry(entry) for entry in text.split(";") if entry)
    edits = {
        number: position
        for number, position in sorted(entries.items())
        if position or number < FIRST_ADDED  # An added point that is removed leaves no trace.
    }
    if sum(number >= FIRST_ADDED for number in edits) > MOST_ADDED:
        raise InputError("problem.added", limit=MOST_ADDED)
    return edits


def read_entry(entry: str) -> tuple[int, Position]:
    """Parse one entry, such as `3:0.5,0.2`."""
    try:
        number_text, position_text = entry.split(":")
        number = int(number_text)
        texts = position_text.split(",") if position_text else []
        coordinates = [float(text) for text in texts]
    except ValueError:
        raise bad_entry(entry) from None
    position = tuple(round(value, DECIMALS) + 0.0 for value in coordinates)  # -0.0 + 0.0 is 0.0.
    if number < 1 or len(position) not in (0, 2):
        raise bad_entry(entry)
    for value in position:
        if not abs(value) <= FARTHEST:  # NaN fails every comparison.
            raise InputError("problem.far", setting="edits", value=f"{value:g}", limit=FARTHEST)
    return number, position


def bad_entry(entry: str) -> InputError:
    return InputError("problem.edit", setting="edits", value=shorten(entry), limit=FARTHEST)


def tidy_edits(text: str) -> str:
    """Rewrite the setting in its one standard form, so that equal edits give equal links."""
    edits = read_edits(text)
    return ";".join(f"{number}:{to_text(position)}" for number, position in edits.items())


def apply_edits(X: Array, text: str) -> tuple[Array, list[int]]:
    """The edited points, and their numbers."""
    points = dict(enumerate(X.tolist(), 1))
    for number, position in read_edits(text).items():
        if number in points or number >= FIRST_ADDED:
            points[number] = position
    numbers = [number for number, position in points.items() if position]
    if len(numbers) < 2:
        raise InputError("problem.removed")
    return np.array([points[number] for number in numbers]), numbers
