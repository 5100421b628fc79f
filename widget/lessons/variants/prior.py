"""The circle that stands for a variational network's prior."""

import numpy as np

from ...draw.chart import Frame

PRIOR_RADIUS = 2  # In standard deviations


def prior_circle(frame: Frame) -> str:
    """A circle around most of a variational network's prior, N(0, 1)."""
    angles = np.linspace(0, 2 * np.pi, 49)
    return frame.line(PRIOR_RADIUS * np.column_stack([np.cos(angles), np.sin(angles)]), "outline")
