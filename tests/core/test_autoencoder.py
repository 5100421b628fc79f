import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred import DivergedError, Training, fit_autoencoder, fit_pca, make_points
from dimred import reconstruction_error as error
from dimred.activations import ACTIVATIONS, tanh
from dimred.adam import adam
from dimred.network import Network, count_weights, split
from dimred.scoring import projector

PUBLISHED = [  # curvature, noise, seed; PCA; tanh at a constant rate on raw input; our recipe
    ((1, 0.05, 1), (0.092122, 0.091081), (0.002429, 0.003265), (0.00214, 0.00309)),
    ((0, 0.05, 1), (0.002168, 0.002885), (0.002221, 0.002933), (0.00217, 0.00288)),
    ((0, 0.2, 3), (0.045161, 0.042110), (0.040382, 0.070737), (0.03553, 0.09597)),
]


def both_sets(curvature, noise, seed):
    return [make_points(curvature=curvature, noise=noise, seed=seed, fresh=f) for f in (0, 1)]


@pytest.mark.parametrize(("where", "pca", "raw", "ours"), PUBLISHED)
def test_the_published_table_to_its_digits(where, pca, raw, ours):
    X, fresh = both_sets(*where)

    def scores(model, digits):
        return round(error(model, X), digits), round(error(model, fresh), digits)

    assert scores(fit_pca(X), 6) == pca
    constant = fit_autoencoder(X, seed=where[2], rate=0.02, decay=False, centre=False)
    assert scores(constant, 4) == tuple(round(value, 4) for value in raw)
    # At a constant rate the weights never settle, so later digits depend on the processor.
    assert scores(constant, 6) == pytest.approx(raw, abs=5e-5)
    assert scores(fit_autoencoder(X, seed=where[2]), 5) == ours


def gradient_gap(sizes, activation, seed):
    """Backpropagation against central differences of a loss that shares no code with it."""
    rng = np.random.default_rng(seed)
    theta, X = rng.normal(size=count_weights(sizes)), rng.normal(size=(sizes[0], 5))
    targets = rng.normal(size=(sizes[-1], 5))
    bend = {"tanh": np.tanh, "linear": lambda a: a, "relu": lambda a: np.maximum(a, 0)}[activation]

    def loss(theta):
        A = X
        for W in split(theta, sizes):
            A = bend(W[:, :-1] @ A + W[:, -1:])
        return ((A - targets) ** 2).sum() / 2

    network = Network(theta, sizes, [ACTIVATIONS[activation]] * (len(sizes) - 1), 5)
    network.inputs[:] = X
    network.forward()
    network.backward(targets)
    slopes = np.array([loss(theta + h) - loss(theta - h) for h in 1e-6 * np.eye(len(theta))]) / 2e-6
    return np.abs(network.gradient - slopes).max() / (1 + np.abs(slopes).max())


@given(
    st.lists(st.integers(1, 5), min_size=2, max_size=5),
    st.sampled_from(list(ACTIVATIONS)),
    st.integers(0, 99),
)
def test_gradients_match_finite_differences(sizes, activation, seed):
    assert gradient_gap(sizes, activation, seed) < 1e-6


def test_the_gradient_check_rejects_a_wrong_slope(monkeypatch):
    monkeypatch.setitem(ACTIVATIONS, "tanh", ACTIVATIONS["tanh"]._replace(slope=lambda H: None))
    assert gradient_gap([2, 3, 2], "tanh", 1) > 1e-2


def test_tanh_is_right_where_exp_overflows():
    A = np.array([-1e6, -20, -1e-9, 0, 0.5, 400, 1e6])
    expected = np.tanh(A)
    with np.errstate(over="ignore"):
        tanh(A)
    assert pytest.approx(expected, abs=1e-15) == A


def test_adam_follows_the_papers_algorithm():
    theta, g = np.ones(3), np.zeros(3)
    expected, m, v = theta.copy(), 0, 0
    steps = adam(theta, g, np.full(20, 0.1))
    for t in range(1, 21):
        g[:] = np.sin(t * np.arange(1, 4)) * [1, 1e-4, 1e-8]
        next(steps)
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        expected -= 0.1 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    assert theta == pytest.approx(expected, rel=1e-12)


@given(st.lists(st.integers(1, 30), max_size=4), st.sampled_from([None, 16]))
def test_pausing_changes_nothing(slices, batch):
    training = Training(make_points(), steps=100, batch=batch)
    start = training.snapshot()
    before = start.theta.copy()
    for steps in slices:
        training.advance(steps)
    training.advance()
    whole = fit_autoencoder(make_points(), steps=100, batch=batch)
    assert (training.snapshot().theta == whole.theta).all()
    assert (start.theta == before).all()


def test_linear_layers_find_pcas_subspace_in_more_dimensions():
    X = np.random.default_rng(1).normal(size=(200, 5)) * [5, 3, 1, 0.5, 0.2] + 7
    net = fit_autoencoder(X, 2, activation="linear")
    assert projector(net, 2) == pytest.approx(projector(fit_pca(X, 2), 2), abs=1e-6)


def test_constant_data_is_rebuilt_exactly():
    X = np.full((9, 2), 3.3)
    assert error(fit_autoencoder(X), X) == 0


def test_divergence_is_an_error():
    with pytest.raises(DivergedError, match="rate below"):
        fit_autoencoder(make_points(), activation="linear", rate=1e200)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k is 0"),
        ({"activation": "sine"}, "'sine'.*tanh, linear, relu"),
        ({"rate": float("nan")}, "rate is nan"),
        ({"hidden": (0,)}, "hidden size is 0"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fit_autoencoder(make_points(), **options)
