"""Charts of three dimensions, seen from far away.

Each mark keeps its place in `data-xyz`, so static/js/panels/turning.js can turn it without asking.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from markupsafe import Markup

from dimred.checks import Array, Mask

from ..engine.settings import Number
from .chart import GROUND, SIZES, Frame, em
from .markup import join, tag

TURN, TILT = Number(0, 360), Number(-90, 90)
RADIUS = 235  # From the middle of the chart to a corner of the box, in the canvas's units
CORNERS = np.array(list(product((0, 1), repeat=3)))
EDGES = np.array([(i, i | bit) for i in range(8) for bit in (4, 2, 1) if not i & bit])


@dataclass(frozen=True)
class Space(Frame):
    """A box of data space, turned about its upright axis and then tilted toward the reader."""

    z: tuple[float, float] = (-1, 1)
    turn: float = 0
    tilt: float = 0

    @property
    def corners(self) -> Array:
        low, high = np.array([self.x, self.y, self.z]).T
        return np.asarray(low + CORNERS * (high - low))

    def _placed(self, P: Array) -> tuple[Array, str]:
        """On the canvas, and as the browser needs it."""
        low, high = self.corners[[0, -1]]
        xyz = np.clip((2 * P - low - high) / np.linalg.norm(high - low), -50, 50) * RADIUS
        turn, tilt = np.radians([self.turn, self.tilt])
        right = [np.cos(turn), -np.sin(turn), 0]
        up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
        seen = np.column_stack([xyz @ right, -xyz @ up]) + np.array(SIZES[self.form]) / 2
        return seen, "%.0f " * xyz.size % tuple(xyz.ravel().tolist())

    def path(self, P: Array, pattern: str, kind: str, start: str = "") -> Markup:
        if not len(P):
            return Markup()
        seen, xyz = self._placed(P)
        pattern = pattern.replace("%.1f %.1f", "%.0f,%.0f") * (seen.size // pattern.count("%"))
        d = start + pattern % tuple(seen.ravel().tolist())
        return Markup(f'<path class="{kind}" d="{d}" data-xyz="{xyz}"/>')

    def label(self, point: Array, text: str, kind: str = "title halo middle") -> Markup:
        seen, xyz = self._placed(point[None])
        x, y = (f"{share:.2%}" for share in seen[0] / SIZES[self.form])
        return tag("text", text, x=x, y=y, dy=em(4), class_=kind, data_xyz=xyz)

    def mesh(self, grid: Array, kind: str, shown: Mask | None = None) -> Markup:
        """The wires of a grid (m, m, 3), between neighbours that are both shown."""
        shown = np.ones(grid.shape[:2], bool) if shown is None else shown
        seen, points = np.vstack([shown, shown.T]), np.vstack([grid, grid.transpose(1, 0, 2)])
        joined = np.pad(seen[:, :-1], ((0, 0), (1, 0)))[seen]
        pattern = "".join(["ML"[is_joined] + "%.1f %.1f" for is_joined in joined.tolist()])
        return self.path(points[seen], pattern, kind)

    def box(self, titles: list[str]) -> Markup:
        """Its edges, with each axis named beside one of them."""
        corners = self.corners
        middle, edges = (
            corners.mean(axis=0),
            self.segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], "edge"),
        )
        beside = (corners[[0, 0, 2]] + corners[[4, 2, 3]]) / 2
        names = map(self.label, middle + 1.1 * (beside - middle), titles)
        return join([GROUND, self.canvas(edges), *names])


def space_around(P: Array, turn: float, tilt: float) -> Space:
    low, high = P.min(axis=0), P.max(axis=0)
    half = np.maximum(high - low, 0.4 * (high - low).max() or 1.0) / 2
    x, y, z = zip((low + high) / 2 - half, (low + high) / 2 + half, strict=True)
    return Space(x, y, "space", z, turn, tilt)
