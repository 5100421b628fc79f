"""Arrows, and names beside marks that keep out of each other's way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from .chart import SIZES, Frame
from .markup import join

# In the canvas's units
LETTER, LINE = 7.5, 15  # The width and height that a letter takes
GAP = 6  # Between a mark and its name
BASELINE = 4  # How far text is lowered, to be level with its mark
ROUNDING = 0.1  # Names a whole line apart must not count as touching.

HEAD_WIDTH = 0.45  # Of each side of an arrow's head, as a share of the head's length
LONGEST_HEAD = 0.5  # As a share of the arrow, so that a short one keeps a shaft
BIPLOT_REACH = 0.75  # The share of the way to the frame's edge, which leaves room for a name
BIPLOT_MOVES = 4  # Columns often point the same way, so their names may move this many lines.


def arrows(frame: Frame, A: Array, B: Array, kind: str, head: float = 7) -> Markup:
    """An arrow from each point of A to its point of B. `head` is in the canvas's units."""
    per_unit = np.array(SIZES[frame.form]) / np.ptp([frame.x, frame.y], axis=1)
    back = (A - B) * per_unit
    length = np.maximum(np.hypot(*back.T)[:, None], 1e-9)  # Never zero, to divide by
    back *= np.minimum(head / length, LONGEST_HEAD)
    side = HEAD_WIDTH * back[:, ::-1] * (1, -1)
    corners = np.hstack([A, B, B + (back + side) / per_unit, B, B + (back - side) / per_unit])
    return frame.path(corners.reshape(-1, 2), "M%.1f %.1fL%.1f %.1fM" + " %.1f %.1f" * 3, kind)


class Box(NamedTuple):
    """The room that one name takes on the canvas."""

    left: float
    right: float
    y: float


class Labeller:
    """Places names in one chart, and remembers the room that they take."""

    def __init__(self, frame: Frame, size: float = 1) -> None:
        self.frame = frame
        self.width, self.height = SIZES[frame.form]
        self.letter, self.line = LETTER * size, LINE * size
        self.taken: list[Box] = []

    def place(self, P: Array, names: Sequence[str], kind: str, moves: int = 0) -> Markup:
        """Write a name beside each point, up to `moves` lines up or down, or else leave it out."""
        points = self.frame.shares(P) * (self.width, self.height)
        return join(
            self._place_one(x, y, name, kind, moves)
            for (x, y), name in zip(points, names, strict=True)
        )

    def _place_one(self, x: float, y: float, name: str, kind: str, moves: int) -> Markup:
        length = self.letter * len(name) + GAP
        leftward = self._runs_leftward(x, length)
        left = x - length if leftward else x
        for lines in sorted(range(-moves, moves + 1), key=abs):
            box = Box(left, left + length, y + self.line * lines)
            if self._is_free(box):
                self.taken.append(box)
                anchor = self.frame.point_at(x / self.width, box.y / self.height)
                if leftward:
                    return self.frame.text(*anchor, name, f"{kind} end", -GAP, BASELINE)
                return self.frame.text(*anchor, name, kind, GAP, BASELINE)
        return Markup()

    def _runs_leftward(self, x: float, length: float) -> bool:
        """Whether a name goes to the left of its mark. It points away from the middle if it can."""
        if x < self.width / 2:
            return x > length
        return x + length > self.width

    def _is_free(self, box: Box) -> bool:
        return 0 < box.y < self.height and not any(
            self._overlap(box, other) for other in self.taken
        )

    def _overlap(self, a: Box, b: Box) -> bool:
        return a.left < b.right and b.left < a.right and abs(a.y - b.y) < self.line - ROUNDING


def biplot_arrows(labeller: Labeller, V: Array, names: list[str]) -> tuple[str, str]:
    """Loadings (m, 2), all stretched alike to fill the frame: the arrows, and their names."""
    frame = labeller.frame
    low, high = np.array([frame.x, frame.y]).T
    share_of_the_way = V / np.where(V < 0, low, high)
    tips = BIPLOT_REACH * V / share_of_the_way.max()
    shafts = arrows(frame, np.zeros_like(tips), tips, "loading")
    return shafts, labeller.place(tips, names, "title halo", BIPLOT_MOVES)
