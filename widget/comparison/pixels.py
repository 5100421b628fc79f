"""Whether a table's rows are square pictures, and how to lay a row out as one."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from dimred.checks import Array

from .sources import Source

SMALLEST, SAMPLE = 5, 300


class Pixels(NamedTuple):
    side: int
    places: list[int]  # In a picture, the pixels that are measured,
    columns: list[int]  # and where each is among the measurements
    blank: Array  # A picture, for the pixels that never change

    def pictures(self, rows: Array, blank: bool = True) -> Array:
        """(n, side, side)"""
        tiles = np.tile(self.blank * blank, (len(rows), 1))
        tiles[:, self.places] = rows[:, self.columns]
        return tiles.reshape(-1, self.side, self.side)


def find_pixels(source: Source, measured: list[str]) -> Pixels | None:
    """The numbers make a square, perhaps with a class before or after them."""
    table, index = source.table, {name: j for j, name in enumerate(measured)}
    numbers = [j for j, kind in enumerate(table.kinds) if kind == "number"]
    side = isqrt(len(numbers))
    if side < SMALLEST or len(numbers) - side * side > 2:
        return None
    sample = np.nan_to_num(table.values[:: 1 + len(table.values) // SAMPLE])
    found = []
    for first in range(len(numbers) - side * side + 1):
        block = numbers[first : first + side * side]
        places = [i for i, j in enumerate(block) if table.names[j] in index]
        columns = [index[table.names[block[i]]] for i in places]
        if len(places) >= 0.7 * np.count_nonzero(np.ptp(sample[:, block], axis=0)) > 0:
            likeness = picture_likeness(sample[:, block].reshape(-1, side, side))
            found.append((likeness, Pixels(side, places, columns, sample[:, block].mean(axis=0))))
    likeness, pixels = max(found, key=lambda each: each[0], default=(0, None))
    return pixels if likeness > 1.3 else None


def picture_likeness(tiles: Array) -> float:
    """A pixel is more like the one below it than like one half a row along. A spectrum is not."""
    tiles = tiles - tiles.mean(axis=0)
    half = tiles.shape[1] // 2
    beside, below = (float((np.diff(tiles, axis=axis) ** 2).mean()) for axis in (2, 1))
    far = float(((tiles[:, :, half:] - tiles[:, :, :-half]) ** 2).mean())
    # Of two ways to cut the same columns, the right one has the smoother rows.
    return far / (below or np.inf) + 1e-3 * far / (beside or np.inf)
