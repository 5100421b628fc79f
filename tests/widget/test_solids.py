"""Shapes in three dimensions: their opening view, their layout, and what is said of the roll."""

import numpy as np
import pytest

from dimred_widget import compare
from dimred_widget.comparison.unrolling import NOT_UNROLLED_BELOW, share_explained
from dimred_widget.draw.space import space_around
from dimred_widget.explorer.viewpoint import USUAL_VIEW, view_angles


def share_beside_another_layer(data, angles):
    """Of the points, those whose nearest neighbour on the screen is far away along the sheet."""
    places, _ = space_around(data.train, *angles)._project(data.train)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    np.fill_diagonal(distances, np.inf)
    gaps = np.abs(data.along - data.along[distances.argmin(axis=1)])
    return np.mean(gaps > np.ptp(data.along) / 4)


def test_the_swiss_roll_opens_with_its_layers_apart():
    result = compare(dataset="swiss-roll", steps=10)
    data = result.comparison.data
    opening = share_beside_another_layer(data, view_angles(data, result.settings))
    assert opening < 0.02 < share_beside_another_layer(data, USUAL_VIEW)


def test_an_angle_that_is_asked_for_is_kept():
    result = compare(dataset="swiss-roll", steps=10, turn=25, tilt=0)
    assert view_angles(result.comparison.data, result.settings) == (25, 0)


@pytest.mark.parametrize(
    ("settings", "is_said"),
    [
        ({"dataset": "swiss-roll", "points": 150}, True),
        ({"dataset": "swiss-roll", "points": 150, "curvature": 0.3}, False),
        ({"dataset": "swiss-roll", "hide": "autoencoder"}, False),
        ({"dataset": "saddle", "steps": 10}, False),
    ],
)
def test_the_verdict_says_when_the_roll_was_not_unrolled(settings, is_said):
    assert ("not unrolled" in compare(**settings).verdict) == is_said


@pytest.mark.parametrize("seed", range(20))
def test_a_code_that_is_in_order_is_never_called_rolled(seed):
    rng = np.random.default_rng(seed)
    along, across = rng.uniform(-1, 1, (2, 150))
    uneven = np.tanh(rng.uniform(0.2, 3) * along) + rng.normal(0, 0.03, 150)
    Z = np.column_stack([uneven, across]) @ rng.normal(size=(2, 2))
    assert share_explained(Z, along) > NOT_UNROLLED_BELOW


def test_a_solid_with_a_code_of_three_is_still_drawn_in_space():
    result = compare(dataset="saddle", k=3, steps=10, errors="autoencoder")
    assert result.comparison.kind == "solid"
    assert "300 training points in three dimensions." in result.svg()
