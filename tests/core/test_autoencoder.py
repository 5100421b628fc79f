import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred import Activation, DivergedError, Training, fit_autoencoder, fit_pca, make_points
from dimred import reconstruction_error as error
from dimred.activations import ACTIVATIONS, Tanh
from dimred.adam import Adam
from dimred.loss import SquaredError
from dimred.network import Network, count_weights, split, stack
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


BENDS = {
    "tanh": np.tanh,
    "linear": lambda a: a,
    "relu": lambda a: np.maximum(a, 0),
    "sigmoid": lambda a: 0.5 + 0.5 * np.tanh(a / 2),
    Activation(np.sin, np.cos): np.sin,
}


def gradient_gap(sizes, activation, seed):
    """Backpropagation against central differences of a loss that shares no code with it."""
    rng, count = np.random.default_rng(seed), count_weights(sizes)
    theta, X = rng.normal(size=count), rng.normal(size=(sizes[0], 5))
    target, gradient = rng.normal(size=(sizes[-1], 5)), np.zeros(count)

    def loss(both):
        A = both[count:].reshape(X.shape)
        for i, W in enumerate(split(both[:count], sizes)):
            A = W[:, :-1] @ (BENDS[activation](A) if i else A) + W[:, -1:]
        return ((A - target) ** 2).sum() / 5

    network = Network(stack(split(theta, sizes), split(gradient, sizes), activation, 5))
    dx = network.backward(SquaredError(5).backward(network.forward(X), target))
    both = np.append(theta, X)
    slopes = np.array([loss(both + h) - loss(both - h) for h in 1e-6 * np.eye(len(both))]) / 2e-6
    return np.abs(np.append(gradient, dx) - slopes).max() / (1 + np.abs(slopes).max())


@given(
    st.lists(st.integers(1, 5), min_size=2, max_size=5),
    st.sampled_from([*ACTIVATIONS, Activation(np.sin, np.cos)]),
    st.integers(0, 99),
)
def test_gradients_of_weights_and_input_match_finite_differences(sizes, activation, seed):
    assert gradient_gap(sizes, activation, seed) < 1e-6


def test_the_gradient_check_rejects_a_wrong_slope(monkeypatch):
    monkeypatch.setattr(Tanh, "backward", lambda self, dy: dy)
    assert gradient_gap([2, 3, 2], "tanh", 1) > 1e-2


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def test_a_students_own_activation_is_used():
    X, own = make_points(), (sigmoid, lambda x: sigmoid(x) * (1 - sigmoid(x)))
    errors = [error(fit_autoencoder(X, activation=a), X) for a in (own, "sigmoid", "linear")]
    assert errors[0] == pytest.approx(errors[1])
    assert errors[0] < errors[2] / 10


def test_the_target_may_differ_from_the_input():
    X = make_points()
    net = fit_autoencoder(X, 2, activation="linear", target=-X)
    assert net.decode(net.encode(X)) == pytest.approx(-X, abs=1e-6)


def test_adam_follows_the_papers_algorithm():
    theta = np.ones(3)
    expected, m, v, adam = theta.copy(), 0, 0, Adam(theta)
    for t in range(1, 21):
        g = np.sin(t * np.arange(1, 4)) * [1, 1e-4, 1e-8]
        adam.step(g, 0.1)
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
        ({"hidden": 6}, "hidden is 6"),
        ({"activation": sigmoid}, r"a pair \(f, slope\)"),
        ({"activation": (sigmoid, lambda y: y * (1 - y))}, "slope takes the same x as f"),
        ({"activation": (lambda x: None, np.cos)}, "f must return an array"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fit_autoencoder(make_points(), **options)


@pytest.mark.parametrize("train", [Training, fit_autoencoder])
def test_a_misspelt_option_is_refused(train):
    with pytest.raises(TypeError, match="activaton"):
        train(make_points(), activaton="relu")


def test_training_leaves_the_weights_that_it_was_given_to_start_from():
    start = Training(make_points()).snapshot().theta
    before = start.copy()
    assert (fit_autoencoder(make_points(), start=start, steps=20).theta != before).any()
    assert (start == before).all()


@given(st.floats(-300, 300))
def test_the_tanh_layer_is_numpys_tanh(x):
    assert Tanh().forward(np.array([x])) == pytest.approx(np.tanh(x), abs=1e-15)
