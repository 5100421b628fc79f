"""Each figure of variants.html shows what its text claims, as computed in the browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

from dimred_widget.lessons.variants import LESSON
from support import Widget, native


@pytest.fixture
def figure(visit, page):
    def go(name, link=""):
        visit(f"variants.html#figure={name}&{link}")
        return Widget(page, [figure.name for figure in LESSON.figures].index(name)).settled()

    return go


def numbers(widget):
    return np.array([[cell.strip("°%") for cell in row] for row in widget.cells()], float)


def test_denoising_halves_the_noise_and_when_linear_is_pca_shrunk(figure):
    widget = figure("arrows", "corrupt=0.21")
    (before,), (after,) = numbers(widget)
    assert widget.source == "live" and after < 0.6 * before
    assert numbers(widget.set(corrupt=0))[1, 0] < 0.001
    values, formula, trained = numbers(widget.set(network="linear", corrupt=0.4)).T
    assert formula == pytest.approx(values / (values + 0.16), abs=0.003)
    assert trained == pytest.approx(formula, abs=0.01)


def test_the_network_cleans_digits_better_only_when_they_are_very_noisy(figure):
    widget = figure("cleaning", "grain=6.1")
    noisy, pca, network = numbers(widget).ravel()
    assert widget.source == "live" and network < 0.8 * pca < noisy
    _, pca, network = numbers(widget.set(grain=2)).ravel()
    assert network > pca and "no clear help" in widget.text("verdict")


def test_beta_switches_units_off_and_trades_error_for_kl(figure):
    widget, costs = figure("switching"), []
    for beta, used in [(0.31, 2), (1.51, 1), (3.49, 0)]:
        _, formula, trained = numbers(widget.follow(figure="switching", beta=beta)).T
        assert trained == pytest.approx(formula, abs=0.1) and (trained > 0.2).sum() == used
        costs.append(
            [float(w.strip(".,")) for w in widget.text("verdict").split() if "." in w[:-1]]
        )
    error, kl = np.diff(costs, axis=0).T
    assert (error > 0).all() and (kl < 0).all()


def test_only_the_variational_network_finds_pcas_axes(figure):
    plain, variational = numbers(figure("unmixing", "seed=3")).T
    assert plain.max() > 20 and variational.max() < 3


def test_the_prior_covers_only_the_variational_codes(figure):
    widget = figure("inventing")
    first = widget("img").first.get_attribute("src")
    (plain, far), (variational, near) = numbers(widget.set(sample=2))
    assert plain < 40 and variational > 75 and near < far
    expect(widget("img").first).not_to_have_attribute("src", first)


def test_gamma_decides_whether_kernel_pca_helps(figure):
    widget = figure("kernel")
    for power, told in [(-1.99, "ties with"), (-0.76, "beats"), (0.99, "loses to")]:
        assert f"Kernel PCA {told} PCA" in widget.follow(figure="kernel", power=power).text(
            "verdict"
        )


def test_the_variants_are_methods_of_the_main_widget(visit):
    widget = visit("embed.html#panels=network")
    widget.set(corrupt=0.1, beta=0.01, gamma=0.2)
    assert widget.errors == native(corrupt=0.1, beta=0.01, gamma=0.2)
    for dataset in ("saddle", "wine"):
        assert widget.follow(dataset=dataset, gamma=0.1, beta=0.2).errors == native(
            dataset=dataset, gamma=0.1, beta=0.2
        )
    noisy = widget.follow(curvature=0, noise=0.2, seed=3, corrupt=0.1).errors
    assert noisy["autoencoder-fresh"] > noisy["pca-fresh"]
