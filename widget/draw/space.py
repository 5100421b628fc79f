"""Charts of three dimensions, seen from far away.

Each mark keeps its place in `data-xyz`, so static/js/panels/turning.js can turn it without asking.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from markupsafe import Markup

from dimred.checks import Array, Mask

from ..engine.settings import Number
from .chart import FARTHEST, GROUND, SIZES, Frame, em
from .markup import join, tag

TURN, TILT = Number(0, 360), Number(-90, 90)
RADIUS = 235  # From the middle of the chart to a corner of the box, in the canvas's units
SHORTEST_SIDE = 0.4  # As a share of the longest, so that flat data still has a box
TITLE_DISTANCE = 1.1  # From the box's middle, as a multiple of the distance to the title's edge

# A corner's index has a bit for each of x, y and z. An edge joins corners that differ in one bit.
CORNERS = np.array(list(product((0, 1), repeat=3)))
EDGES = np.array([(i, i | bit) for i in range(8) for bit in (4, 2, 1) if not i & bit])
TITLED_EDGES = np.array([(0, 4), (0, 2), (2, 3)])  # One along each of x, y and z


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

    def _project(self, P: Array) -> tuple[Array, str]:
        """Points (n, 3) as places on the canvas (n, 2), and as the text of `data-xyz`."""
        low, high = self.corners[[0, -1]]
        from_middle = (2 * P - low - high) / np.linalg.norm(high - low)
        xyz = np.clip(from_middle, -FARTHEST, FARTHEST) * RADIUS
        turn, tilt = np.radians([self.turn, self.tilt])
        right = [np.cos(turn), -np.sin(turn), 0]
        up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
        places = np.column_stack([xyz @ right, -xyz @ up]) + np.array(SIZES[self.form]) / 2
        return places, ("%.0f " * xyz.size) % tuple(xyz.ravel().tolist())

    def path(self, P: Array, pattern: str, kind: str, start: str = "") -> Markup:
        """Repeat a pattern of path commands over the points (n, 3)."""
        if not len(P):
            return Markup()
        places, xyz = self._project(P)
        repeats = places.size // pattern.count("%")
        pattern = pattern.replace("%.1f %.1f", "%.0f,%.0f")  # The form that turning.js rewrites
        commands = start + (pattern * repeats) % tuple(places.ravel().tolist())
        return Markup(f'<path class="{kind}" d="{commands}" data-xyz="{xyz}"/>')

    def line(self, P: Array, kind: str) -> Markup:
        return self.path(P, " %.1f %.1f", kind, start="M")

    def label(self, point: Array, text: str, kind: str = "title halo middle") -> Markup:
        """Text at a point in space."""
        places, xyz = self._project(point[None])
        x, y = (f"{share:.2%}" for share in places[0] / SIZES[self.form])
        return tag("text", text, x=x, y=y, dy=em(4), class_=kind, data_xyz=xyz)

    def mesh(self, grid: Array, kind: str, shown: Mask | None = None) -> Markup:
        """The wires of a grid (m, m, 3), between neighbours that are both shown."""
        if shown is None:
            shown = np.ones(grid.shape[:2], bool)
        wires = np.vstack([grid, grid.transpose(1, 0, 2)])  # Along its rows, and then its columns
        visible = np.vstack([shown, shown.T])
        follows_visible = np.pad(visible[:, :-1], ((0, 0), (1, 0)))[visible]
        commands = ["L%.1f %.1f" if joined else "M%.1f %.1f" for joined in follows_visible.tolist()]
        return self.path(wires[visible], "".join(commands), kind)

    def box(self, titles: list[str]) -> Markup:
        """The box's edges, with each axis named beside one of them."""
        corners = self.corners
        edges = self.segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], "edge")
        middle = corners.mean(axis=0)
        midpoints = corners[TITLED_EDGES].mean(axis=1)
        names = map(self.label, middle + TITLE_DISTANCE * (midpoints - middle), titles)
        view = tag("g", data_turn=self.turn, data_tilt=self.tilt)  # Where turning.js starts from
        return join([GROUND, view, self.canvas(edges), *names])


def space_around(P: Array, turn: float, tilt: float) -> Space:
    """A box that holds the points (n, 3)."""
    low, high = P.min(axis=0), P.max(axis=0)
    middle, span = (low + high) / 2, high - low
    half = np.maximum(span, SHORTEST_SIDE * span.max() or 1.0) / 2
    x, y, z = zip(middle - half, middle + half, strict=True)
    return Space(x, y, "space", z, turn, tilt)
