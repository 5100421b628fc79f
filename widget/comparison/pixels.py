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
            tiles = sample[:, block].reshape(-1, side, side)
            pixels = Pixels(side, places, columns, sample[:, block].mean(axis=0))
            found += [(corners_belong(tiles), pixels)] * looks_like_pictures(tiles)
    return max(found, key=lambda each: each[0])[1] if found else None


def looks_like_pictures(tiles: Array) -> bool:
    """A pixel is more like the one below it than like one half a row along. A spectrum is not."""
    tiles, half = tiles - tiles.mean(axis=0), tiles.shape[1] // 2
    below = (np.diff(tiles, axis=1) ** 2).mean()
    return bool(((tiles[:, :, half:] - tiles[:, :, :-half]) ** 2).mean() > 1.3 * below)


def corners_belong(tiles: Array) -> float:
    """A class that is taken for the first or last pixel varies, but not with its neighbour."""
    pairs = (tiles[:, :2, 0], tiles[:, -1:-3:-1, -1])
    return min(
        float(np.min(np.corrcoef(p.T))) if np.ptp(p, axis=0).all() else float(not np.ptp(p[:, 0]))
        for p in pairs
    )
