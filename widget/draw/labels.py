"""Arrows, and names beside marks that keep out of each other's way."""

from collections.abc import Iterator, Sequence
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

FIRST_WIDE_LETTER = "\u2e80"  # From here on, as in Chinese, a letter takes the room of two.
NO_POINTS = np.zeros((0, 2))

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
        self.size = size
        self.letter, self.line = LETTER * size, LINE * size
        self.taken: list[Box] = []

    def place(
        self,
        P: Array,
        names: Sequence[str],
        kind: str,
        moves: int = 0,
        gap: int = GAP,
        clear_of: Array = NO_POINTS,
    ) -> Markup:
        """Write a name beside each point, up to `moves` lines up or down, or else leave it out.

        No name covers another, or any of the points `clear_of`.
        """
        obstacles = self._on_canvas(clear_of)
        parts = []
        for (x, y), name in zip(self._on_canvas(P), names, strict=True):
            letters = len(name) + sum(letter >= FIRST_WIDE_LETTER for letter in name)
            boxes = self._boxes_beside(x, y, self.letter * letters, gap * self.size, moves)
            box = next((each for each in boxes if self._is_free(each, obstacles)), None)
            if box is None:
                continue
            self.taken.append(box)
            if box.y != y:
                parts.append(self._leader(x, y, box))
            anchor = self.frame.point_at(x / self.width, box.y / self.height)
            if box.right < x:
                parts.append(self.frame.text(*anchor, name, f"{kind} end", -gap, BASELINE))
            else:
                parts.append(self.frame.text(*anchor, name, kind, gap, BASELINE))
        return join(parts)

    def reserve(self, point: Array, radius: float) -> None:
        """Keep later names off a mark of that radius, in pixels."""
        x, y = self._on_canvas(point)
        reach = radius * self.size
        self.taken.append(Box(x - reach, x + reach, y))

    def _on_canvas(self, P: Array) -> Array:
        return np.asarray(self.frame.shares(P) * (self.width, self.height))

    def _boxes_beside(
        self, x: float, y: float, length: float, gap: float, moves: int
    ) -> Iterator[Box]:
        """The places for a name: nearest first, and first on the side away from the middle."""
        lefts = [x - gap - length, x + gap]
        if x >= self.width / 2:
            lefts.reverse()
        for lines in sorted(range(-moves, moves + 1), key=abs):
            for left in lefts:
                yield Box(left, left + length, y + self.line * lines)

    def _leader(self, x: float, y: float, box: Box) -> Markup:
        """A thin line from a mark to its name, which had to move away from it."""
        near_end = box.right if box.right < x else box.left
        shares = np.array([[x, y], [near_end, box.y]]) / (self.width, self.height)
        ends = np.column_stack(self.frame.point_at(*shares.T))
        return self.frame.canvas(self.frame.line(ends, "cursor faint"))

    def _is_free(self, box: Box, obstacles: Array) -> bool:
        if box.left < 0 or box.right > self.width or not 0 < box.y < self.height:
            return False
        x, y = obstacles.T
        if ((box.left < x) & (x < box.right) & (abs(y - box.y) < self.line / 2)).any():
            return False
        return not any(self._overlap(box, other) for other in self.taken)

    def _overlap(self, a: Box, b: Box) -> bool:
        return a.left < b.right and b.left < a.right and abs(a.y - b.y) < self.line - ROUNDING


def biplot_tips(frame: Frame, V: Array) -> Array:
    """Where the arrows of loadings (m, 2) end, all stretched alike to fill the frame."""
    low, high = np.array([frame.x, frame.y]).T
    share_of_the_way = V / np.where(V < 0, low, high)
    return np.asarray(BIPLOT_REACH * V / share_of_the_way.max())


def points_on_arrows(tips: Array) -> Array:
    """Points along arrows from the origin, so close that no name fits between them."""
    return np.vstack([share * tips for share in np.linspace(0, 1, 13)])


def biplot_arrows(labeller: Labeller, V: Array, names: list[str]) -> tuple[str, str]:
    """The arrows of loadings (m, 2), and their names."""
    tips = biplot_tips(labeller.frame, V)
    shafts = arrows(labeller.frame, np.zeros_like(tips), tips, "loading")
    return shafts, labeller.place(tips, names, "title halo", BIPLOT_MOVES)
