"""A figure's sentence and table say what its drawing shows, wherever its controls stand."""

import re

import numpy as np
import pytest

from dimred_widget.engine.figure import Context
from dimred_widget.engine.registry import find_figure
from dimred_widget.engine.respond import last_reply
from dimred_widget.engine.settings import declared, to_text
from dimred_widget.lessons.samples import direction
from dimred_widget.lessons.svd import picture
from dimred_widget.lessons.variants import unmixing
from dimred_widget.standard import standard_course

COURSE = standard_course()


def slots(figure, **settings):
    state = {name: to_text(value) for name, value in settings.items()}
    return last_reply(figure, state, Context(COURSE))["drawing"]["slots"]


def numbers(name, **settings):
    figure = find_figure(COURSE, name)
    return figure.numbers(figure.settings(**settings), COURSE)


def stops(figure, setting):
    return declared(find_figure(COURSE, figure).settings)[setting].rule.stops()


@pytest.mark.parametrize(
    ("first", "second", "off"), [(3, 101, 11), (101, 3, 11), (183, -79, 11), (10, 20, 70)]
)
def test_the_angle_to_pcas_axes_is_blind_to_order_length_and_sign(first, second, off):
    W = np.column_stack([2 * direction(first), direction(second)])
    assert unmixing.angle_off(W, np.eye(2)) == pytest.approx(off)


@pytest.mark.parametrize("seed", range(1, 6))
def test_plain_axes_are_visibly_off_and_variational_ones_are_not(seed):
    angles = numbers("unmixing", seed=seed)["angles"]
    assert max(angles["plain"]) > 20 and max(angles["variational"]) < 2


@pytest.mark.parametrize("beta", stops("switching", "beta"))
def test_trained_lengths_are_the_formulas_at_every_beta(beta):
    results = numbers("switching", beta=beta)
    assert results["trained"] == pytest.approx(results["formula"], abs=0.015)
    assert (results["trained"][results["formula"] == 0] < 0.005).all()


@pytest.mark.parametrize(("network", "has_arrows"), [("tanh", True), ("linear", False)])
def test_arrows_are_spoken_of_only_where_they_are_drawn(network, has_arrows):
    drawn = slots("arrows", corrupt=0, network=network)
    assert ("miss autoencoder" in drawn["plot"]) == has_arrows
    assert ("miss autoencoder" in drawn["legend"]) == has_arrows
    assert ("arrows" in drawn["verdict"]) == has_arrows


@pytest.mark.parametrize(("figure", "setting"), [("routes", "offset"), ("cloud", "flatten")])
def test_nothing_is_said_to_have_moved_by_zero(figure, setting):
    verdicts = [slots(figure, **{setting: stop})["verdict"] for stop in stops(figure, setting)]
    moves = re.findall(r"(?:swung|distance of) (\d+(?:\.\d+)?)", " ".join(verdicts))
    assert len(moves) >= len(verdicts) - 2 and min(map(float, moves)) > 0


def test_noise_has_one_large_singular_value_and_the_rest_fall_slowly():
    sigma = picture.factorise("noise").svd.sigma
    assert sigma[0] > 10 * sigma[1] and sigma[25] > 0.8 * sigma[1]
