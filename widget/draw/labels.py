"""Arrows, and names beside marks that keep out of each other's way."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from .chart import SIZES, Frame
from .markup import join

LETTER, LINE = 7.5, 15  # The room that text takes, in the canvas's units


def arrows(frame: Frame, A: Array, B: Array, kind: str, head: float = 7) -> Markup:
    """From each point of A to its point of B."""
    per_unit = np.array(SIZES[frame.form]) / np.ptp([frame.x, frame.y], axis=1)
    back = (A - B) * per_unit
    length = np.hypot(*back.T)[:, None]
    back *= np.minimum(head / np.maximum(length, 1e-9), 0.5)
    side = 0.45 * back[:, ::-1] * (1, -1)
    corners = np.hstack([A, B, B + (back + side) / per_unit, B, B + (back - side) / per_unit])
    return frame.path(corners.reshape(-1, 2), "M%.1f %.1fL%.1f %.1fM" + " %.1f %.1f" * 3, kind)


class Labeller:
    """Remembers the room that is taken in one chart."""

    def __init__(self, frame: Frame, size: float = 1) -> None:
        self.frame, self.letter, self.line = frame, LETTER * size, LINE * size
        self.taken: list[tuple[float, float, float]] = []  # Left, right and height

    def place(self, P: Array, names: Sequence[str], kind: str, moves: int = 0) -> Markup:
        """A name may move up or down by some lines. If it still has no room, it is left out."""
        (width, height), texts = SIZES[self.frame.form], []
        for (x, y), name in zip(self.frame.shares(P) * (width, height), names, strict=True):
            room = self.letter * len(name) + 6
            # It points away from the middle if it can, where there is more space.
            leftward = x > room if x < width / 2 else x + room > width
            left = x - room * leftward
            for at in (y + self.line * n for n in sorted(range(-moves, moves + 1), key=abs)):
                if 0 < at < height and not any(
                    a < left + room and left < b and abs(at - level) < self.line - 0.1
                    for a, b, level in self.taken
                ):
                    self.taken.append((left, left + room, at))
                    side, dx = (" end", -6) if leftward else ("", 6)
                    where = self.frame.point_at(x / width, at / height)
                    texts.append(self.frame.text(*where, name, kind + side, dx, 4))
                    break
        return join(texts)


def biplot_arrows(labeller: Labeller, V: Array, names: list[str]) -> tuple[str, str]:
    """Loadings (m, 2), all stretched alike to fill the frame: the arrows, and their names."""
    frame = labeller.frame
    low, high = np.array([frame.x, frame.y]).T
    tips = 0.75 * V / (V / np.where(V < 0, low, high)).max()
    return arrows(frame, 0 * tips, tips, "loading"), labeller.place(tips, names, "title halo", 4)
