"""Whether a table's rows are square pictures, and how to lay a row out as one."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from dimred.checks import Array

from .sources import Source

SMALLEST_SIDE = 5  # Tables of 4, 9 or 16 columns are common, and are seldom pictures.
MOST_OTHER_COLUMNS = 2  # Of numbers before or after the pixels, such as an ID and a class
SAMPLE_ROWS = 300  # Enough to tell, and quick
LEAST_MEASURED = 0.7  # With a smaller share of the varying pixels in use, a picture would mislead.
NEIGHBOUR_MARGIN = 1.3  # How much more distant pixels must differ than neighbours, to rule out luck


class Pixels(NamedTuple):
    """Where a row's numbers go in a square picture."""

    side: int
    places: list[int]  # In a picture, the pixels that are measured,
    columns: list[int]  # and where each is among the measurements
    blank: Array  # A picture, for the pixels that never change

    def pictures(self, rows: Array, blank: bool = True) -> Array:
        """Lay rows out as (n, side, side). Unmeasured pixels come from `self.blank`, or are 0."""
        background = self.blank if blank else np.zeros_like(self.blank)
        tiles = np.tile(background, (len(rows), 1))
        tiles[:, self.places] = rows[:, self.columns]
        return tiles.reshape(-1, self.side, self.side)


def find_pixels(source: Source, measured: list[str]) -> Pixels | None:
    """Find a run of number columns that make a square picture, or return None."""
    table = source.table
    numbers = [j for j, kind in enumerate(table.kinds) if kind == "number"]
    side = isqrt(len(numbers))
    others = len(numbers) - side * side
    if side < SMALLEST_SIDE or others > MOST_OTHER_COLUMNS:
        return None
    sample = np.nan_to_num(table.values[:: 1 + len(table.values) // SAMPLE_ROWS])
    position = {name: j for j, name in enumerate(measured)}
    candidates = []
    for first in range(others + 1):
        block = numbers[first : first + side * side]
        values = sample[:, block]
        places = [i for i, j in enumerate(block) if table.names[j] in position]
        varying = np.count_nonzero(np.ptp(values, axis=0))
        if varying == 0 or len(places) < LEAST_MEASURED * varying:
            continue
        tiles = values.reshape(-1, side, side)
        if looks_like_pictures(tiles):
            columns = [position[table.names[block[i]]] for i in places]
            pixels = Pixels(side, places, columns, values.mean(axis=0))
            candidates.append((corner_score(tiles), pixels))
    if not candidates:
        return None
    _, best = max(candidates, key=lambda candidate: candidate[0])
    return best


def looks_like_pictures(tiles: Array) -> bool:
    """Whether a pixel is more like the one below it than like one half a row along.

    A spectrum that is cut into rows is not.
    """
    tiles = tiles - tiles.mean(axis=0)
    half = tiles.shape[1] // 2
    below = (np.diff(tiles, axis=1) ** 2).mean()
    along = ((tiles[:, :, half:] - tiles[:, :, :-half]) ** 2).mean()
    return bool(along > NEIGHBOUR_MARGIN * below)


def corner_score(tiles: Array) -> float:
    """How well the first and last pixels belong to the picture, up to 1.

    A class that is taken for one of them varies, but not with its neighbour.
    """
    first = agreement(tiles[:, 0, 0], tiles[:, 1, 0])
    last = agreement(tiles[:, -1, -1], tiles[:, -2, -1])
    return min(first, last)


def agreement(corner: Array, neighbour: Array) -> float:
    """The correlation of two pixels. A corner that never changes agrees with anything."""
    if np.ptp(corner) == 0:
        return 1.0
    if np.ptp(neighbour) == 0:
        return 0.0
    return float(np.min(np.corrcoef(np.array([corner, neighbour]))))
