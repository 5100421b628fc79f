"""The lab's checks against right answers in many styles and against usual mistakes, and `plot`."""

from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest

from dimred_widget.course.config import read_config
from dimred_widget.lab.runner.checking import expect
from dimred_widget.lab.runner.harness import attempt
from dimred_widget.lab.runner.plots import Plots
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

CSS = ".dot { stroke: black }"
PLOTTED = {"centre", "pca", "rebuild", "svd", "adam", "activation", "autoencoder"}

# Whole answers, by exercise and then by style
RIGHT = {
    "centre": {
        "loops": """
def centre(X):
    C = np.empty(X.shape)
    for i, j in np.ndindex(X.shape):
        C[i, j] = X[i, j] - sum(X[:, j]) / len(X)
    return C""",
        "lists": "centre = lambda X: [[x - sum(c) / len(c) for x, c in zip(r, X.T)] for r in X]",
        "matrix": "centre = lambda X: np.matrix(X) - np.matrix(X).mean(0)",
        "in place": "def centre(X):\n    X -= X.mean(0)\n    return X",
        "star": "from numpy import *\ncentre = lambda X: subtract(X, mean(X, 0))",
        "tuples": "centre = lambda X: tuple(map(tuple, X - X.mean(0)))",
        "objects": "centre = lambda X: (X - X.mean(0)).astype(object)",
    },
    "covariance": {
        "loops": """
def covariance(X):
    S = 0
    for x in X:
        S = S + np.outer(x - X.mean(0), x - X.mean(0))
    return S / len(X)""",
        "lists": """
def covariance(X):
    columns = [[x - sum(c) / len(c) for x in c] for c in X.T.tolist()]
    return [[sum(x * y for x, y in zip(a, b)) / len(a) for a in columns] for b in columns]""",
        "matrix": "covariance = lambda X: (C := np.matrix(X - X.mean(0))).T * C / len(X)",
        "in place": "def covariance(X):\n    X -= X.mean(0)\n    return X.T @ X / len(X)",
        "star": "from numpy import *\ncovariance = lambda X: cov(X.T, bias=True)",
        "n - 1": "covariance = lambda X: np.cov(X, rowvar=False)",
    },
    "pca": {
        "loops": """
def pca(X, k):
    S, found = np.cov(X.T), []
    for _ in range(k):
        v = np.ones(len(S))
        for _ in range(200):
            v = S @ v / np.linalg.norm(S @ v)
        S = S - (v @ S @ v) * np.outer(v, v)
        found.append(v)
    return np.column_stack(found)""",
        "lists": "pca = lambda X, k: [list(r)[::-1][:k] for r in np.linalg.eigh(np.cov(X.T))[1]]",
        "matrix": "pca = lambda X, k: np.linalg.eigh(np.matrix(np.cov(X.T)))[1][:, ::-1][:, :k]",
        "in place": "def pca(X, k):\n    X -= X.mean(0)\n    return -np.linalg.svd(X)[2][:k].T",
        "star": "from numpy import *\npca = lambda X, k: fliplr(linalg.eigh(cov(X.T))[1])[:, :k]",
        "complex": """
def pca(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T))
    return vectors.astype(complex)[:, np.argsort(-values)[:k]]""",
    },
    "rebuild": {
        "loops": """
rebuild = lambda X, V: np.array([X.mean(0) + V @ (V.T @ (x - X.mean(0))) for x in X])
error = lambda X, Y: sum((x - y) @ (x - y) for x, y in zip(X, Y)) / len(X)""",
        "lists": """
import math
rebuild = lambda X, V: ((X - X.mean(0)) @ V @ V.T + X.mean(0)).tolist()
error = lambda X, Y: sum(math.dist(x, y) ** 2 for x, y in zip(X, Y)) / len(X)""",
        "matrix": """
rebuild = lambda X, V: np.matrix(X - X.mean(0)) * V * V.T + X.mean(0)
error = lambda X, Y: (D := np.matrix(X - Y).ravel()) * D.T / len(X)""",
        "in place": """
def rebuild(X, V):
    X -= (X - X.mean(0)) @ (np.eye(len(V)) - V @ V.T)
    return X
def error(X, Y):
    X -= Y
    X **= 2
    return X.sum() / len(X)""",
        "star": """
from numpy import *
rebuild = lambda X, V: dot(dot(X - mean(X, 0), V), V.T) + mean(X, 0)
error = lambda X, Y: linalg.norm(X - Y) ** 2 / len(X)""",
    },
    "svd": {
        "loops": """
def pca_by_svd(X, k):
    Vt = np.linalg.svd(X - X.mean(0))[2]
    return np.stack([Vt[j] for j in range(k)], 1), [np.var(X @ Vt[j]) for j in range(k)]""",
        "lists": """
def pca_by_svd(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(0))
    return [list(zip(*Vt[:k].tolist())), [x * x / len(X) for x in s[:k]]]""",
        "matrix": """
def pca_by_svd(X, k):
    C = np.matrix(X - X.mean(0))
    V = np.linalg.svd(C)[2][:k].T
    return V, (C * V).var(0)""",
        "in place": """
def pca_by_svd(X, k):
    X -= X.mean(0)
    _, s, Vt = np.linalg.svd(X)
    s *= s / len(X)
    return Vt[:k].T, s[:k]""",
        "star": """
from numpy import *
def pca_by_svd(X, k):
    _, s, Vt = linalg.svd(X - mean(X, 0))
    return -transpose(Vt)[:, :k], square(s[:k]) / (len(X) - 1)""",
    },
    "forward": {
        "loops": "forward = lambda X, W, b: np.array([W.T.dot(x) + b for x in X])",
        "lists": """
def forward(X, W, b):
    columns = list(zip(W.T.tolist(), b.tolist()))
    return [[sum(p * q for p, q in zip(x, w)) + c for w, c in columns] for x in X.tolist()]""",
        "matrix": "forward = lambda X, W, b: np.matrix(X) * W + b",
        "in place": "def forward(X, W, b):\n    Y = X @ W\n    Y += b\n    return Y",
        "star": "from numpy import *\nforward = lambda X, W, b: add(dot(X, W), b)",
    },
    "backward": {
        "loops": """
def backward(X, W, dY):
    dW, db, dX = 0 * W, np.zeros(W.shape[1]), 0 * X
    for p in range(len(X)):
        dW += X[p][:, None] * dY[p]
        db += dY[p]
        dX[p] = W @ dY[p]
    return dW, db, dX""",
        "lists": "backward = lambda X, W, D: [a.tolist() for a in (X.T @ D, sum(D), D @ W.T)]",
        "matrix": "backward = lambda X, W, D: (X.T * (M := np.matrix(D)), M.sum(0), M * W.T)",
        "in place": """
def backward(X, W, dY):
    dW = X.T @ dY
    return dW, dY.sum(0), np.matmul(dY, W.T, out=np.empty_like(X))""",
        "star": """
from numpy import *
backward = lambda X, W, dY: (einsum("ni,no->io", X, dY), sum(dY, 0), inner(dY, W))""",
    },
    "adam": {
        "loops": """
def adam_step(theta, g, m, v, t, alpha):
    for i in np.ndindex(theta.shape):
        m[i] = 0.9 * m[i] + 0.1 * g[i]
        v[i] = 0.999 * v[i] + 0.001 * g[i] ** 2
        theta[i] -= alpha * m[i] / (1 - 0.9**t) / ((v[i] / (1 - 0.999**t)) ** 0.5 + 10**-8)
    return theta, m, v""",
        "lists": """
def adam_step(theta, g, m, v, t, alpha):
    m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
    theta = theta - alpha * m / (1 - 0.9**t) / ((v / (1 - 0.999**t)) ** 0.5 + 1e-8)
    return [theta.tolist(), m.tolist(), v.tolist()]""",
        "matrix": """
def adam_step(theta, g, m, v, t, alpha):
    m, v = 0.9 * np.matrix(m) + 0.1 * g, 0.999 * np.matrix(v) + 0.001 * np.square(g)
    return theta - alpha * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8), m, v""",
        "in place": """
def adam_step(theta, g, m, v, t, alpha):
    m += 0.1 * (g - m)
    g *= g
    v += 0.001 * (g - v)
    theta -= alpha * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    return theta, m, v""",
        "star": """
from numpy import *
def adam_step(theta, g, m, v, t, alpha):
    m, v, c = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * square(g), sqrt(1 - power(0.999, t))
    return theta - alpha * c / (1 - 0.9**t) * m / (sqrt(v) + 1e-8 * c), m, v""",
    },
    "activation": {
        "loops": "import math\nbend, slope = np.vectorize(math.sin), np.vectorize(math.cos)",
        "lists": "bend = lambda x: np.sin(x).tolist()\nslope = lambda x: np.cos(x).tolist()",
        "matrix": "bend = lambda x: np.sin(np.matrix(x))\nslope = lambda x: np.cos(np.matrix(x))",
        "in place": "bend = lambda x: np.sin(x, out=x)\nslope = lambda x: np.cos(x, out=x)",
        "star": "from numpy import *\nbend = lambda x: maximum(x, 0)\nslope = lambda x: x > 0",
    },
}

# Each changes the solution, by what to replace and with what.
RIGHT_TRAINING = [
    ("2 * (X_hat - X) / n", "X_hat - X"),
    ("weights, losses\n", "[w.tolist() for w in weights], tuple(losses)\n"),
    ("weights, losses\n", "[np.matrix(w) for w in weights], np.matrix(losses)\n"),
    ("weights[i], m[i], v[i] =", "weights[i][...], m[i][...], v[i][...] ="),
    ("def train", "from numpy import *\ndef train"),
    ("backward(X, W1, np.asarray(dZ))", "sum(map(np.outer, X, dZ)), sum(dZ), None"),
]

# By exercise: what to replace in the solution, with what, and the mistake to be named
EIGH = "np.linalg.eigh(C.T @ C / len(X))\n    return vectors[:, ::-1]"
WRONG = {
    "centre": [
        ("axis=0", "axis=1, keepdims=True", "Rows for columns"),
        ("axis=0", "axis=1", "Rows for columns"),
        ("axis=0", "", "whole table"),
        ("return ", "", "Is a return missing"),
        ("X - X", "X", "Those are the means"),
        ("X - X.mean(axis=0)", "(X - X.mean(0)) / X.std(0)", "scaled"),
    ],
    "covariance": [
        (" - X.mean(axis=0)", "", "not centred"),
        ("C.T @ C / len(X)", "np.cov(X)", "Rows for columns"),
        ("C.T @ C", "C @ C.T", "wrong side"),
        (" / len(X)", "", "Divide by their number"),
        ("axis=0", "", "whole table"),
        ("C.T @ C / len(X)", "np.corrcoef(X.T)", "correlations"),
    ],
    "pca": [
        (" - X.mean(axis=0)", "", "not centred"),
        ("[:, ::-1]", "", "smallest eigenvectors"),
        ("[:, ::-1][:, :k]", "[:, -k:]", "wrong order"),
        (EIGH, "np.linalg.eig(np.cov(X.T))\n    return vectors", "Sort by eigenvalue"),
        (EIGH, "np.linalg.eig(np.cov(X.T))\n    return vectors.T", "Rows for columns"),
        ("C.T @ C", "C @ C.T", "Rows for columns"),
        ("[:, ::-1][:, :k]", "[::-1][:k].T", "Rows for columns"),
        ("[:, ::-1]", "[::-1]", "entries within each direction"),
        ("[:, :k]", "[:, :k].T", "Rows and columns are swapped"),
        ("vectors[", "(vectors * values)[", "length of 1"),
        ("C.T @ C / len(X)", "np.corrcoef(X.T)", "correlations"),
        ("def pca", "def PCA", "looks for pca"),
    ],
    "rebuild": [
        ("mean + Z", "Z", "Add the mean back"),
        ("(X - mean)", "X", "not centred"),
        ("mean + Z @ V.T", "Z", "Decode them"),
        ("    Z =", "    V = np.linalg.svd(X - mean)[2][: V.shape[1]].T\n    Z =", "Use the V"),
        (".sum(axis=1)", "", "over the columns too"),
        (").mean()", ")", "Take their mean"),
        ("((X - X_hat) ** 2).sum(axis=1).mean()", "(X - X_hat).var(0).sum()", "misses a shift"),
    ],
    "svd": [
        ("Vt[:k].T", "Vt[:, :k]", "Rows for columns"),
        ("Vt[:k].T", "U[:, :k]", "U has a row"),
        ("Vt[:k].T", "Vt[::-1][:k].T", "smallest"),
        (" - X.mean(axis=0)", "", "not centred"),
        (" ** 2", "", "Square the singular values"),
        ("sigma[:k]", "sigma", "first k"),
        ("sigma[:k] ** 2 / len(X)", "np.linalg.eigvalsh(np.cov(X.T))[::-1][:k]", "thin direction"),
    ],
    "forward": [
        (" + b", "", "biases are missing"),
        ("@ W", "@ W.T", "Rows for columns"),
        ("+ b", "- b", "subtracted"),
        ("+ b", "+ b.sum()", "their sum"),
        ("X @ W + b", "(X + b) @ W", "after the product"),
    ],
    "backward": [
        ("dY.sum", "dY.mean", "n times too small"),
        ("X.T @ dY", "dY.T @ X", "transposed"),
        ("axis=0", "axis=1", "axis 0"),
        ("axis=0", "axis=0, keepdims=True", "db has shape (1, 3)"),
        ("W.T", "W", "needs a transpose"),
        ("X.T @ dY", "-X.T @ dY", "wrong sign"),
        ("X.T @ dY, dY.sum(axis=0)", "dY.sum(axis=0), X.T @ dY", "in the order"),
    ],
    "adam": [
        ("theta - alpha", "theta + alpha", "uphill"),
        ("m_hat / (np.sqrt(v_hat)", "m / (np.sqrt(v)", "correction is missing"),
        ("), m, v", "), m_hat, v_hat", "not corrected"),
        (" + 1e-8", "", "1e-8 is missing"),
        (") + 1e-8)", " + 1e-8))", "not under it"),
        ("1e-8", "10e-8", "ten times too large"),
        ("1e-8", "1e-9", "where the 1e-8 matters"),
        ("0.999 * v + 0.001", "0.99 * v + 0.01", "not 0.99"),
        ("0.9 * m + 0.1", "0.1 * m + 0.9", "swapped"),
        ("**t", "**(t + 1)", "Do not add 1"),
        ("**t", "**(t - 1)", "not t - 1"),
        ("**t", "", "power t"),
        ("g**2", "abs(g)", "v has"),
    ],
    "activation": [
        ("np.cos", "-np.cos", "wrong sign"),
        ("np.cos", "np.sin", "not its slope"),
        ("np.cos", "np.ones_like", "still 1"),
        ("np.sin(x)", "2 * x", "straight"),
        ("np.sin", "np.sign", "flat"),
        ("np.sin(x)", "np.sin(x).sum()", "keep its input's shape"),
        ("np.sin(x)", "np.sin(x) / np.abs(x).max(0)", "other entries"),
        ("return np.cos(x)", "return 1 - x**2\nbend = np.tanh", "not bend(x)"),
    ],
    "autoencoder": [
        ("2 * (X_hat - X) / n", "X - X_hat", "loss goes up"),
        ("2 * (X_hat - X) / n", "0 * X", "never moves"),
        ("2 * (X_hat - X) / n", "np.nan * X", "ran away"),
        ("[dW1, db1, dW2, db2]", "[dW1, 0 * db1, dW2, 0 * db2]", "biases are still zero"),
        ("[dW1,", "[0 * dW1,", "has not reached"),
        ("weights, losses", "weights", "the weights and the losses"),
        ("weights, losses", "weights, losses[-1]", "at every step"),
    ],
}

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")


@pytest.fixture(scope="module")
def exercises():
    config = read_config(None)
    config = config._replace(chosen=[each for each in config.lessons if each.name == "lab"])
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return drafts["lab.html"].page.exercises


def run(exercises, name, answers):
    """Run an exercise as the page does, with the solutions wherever there is no answer."""
    solutions = {name: each.solution for name, each in exercises.items()}
    return attempt(exercises[name].job(solutions | answers) | {"css": CSS}, [].append)


def changed(exercises, name, old, new):
    solution = exercises[name].solution + "\n"
    assert old in solution
    return {name: solution.replace(old, new)}


def assert_passes(exercises, name, answers):
    result = run(exercises, name, answers)
    assert result["state"] == "passed", result["message"]
    assert bool(result["plots"]) == (name in PLOTTED)


def test_every_exercise_has_five_answers_of_each_kind(exercises):
    right = RIGHT | {"autoencoder": RIGHT_TRAINING}
    assert all(len(right[name]) >= 5 and len(WRONG[name]) >= 5 for name in exercises)


@pytest.mark.parametrize(("name", "style"), [(n, style) for n in RIGHT for style in RIGHT[n]])
def test_a_right_answer_passes(exercises, name, style):
    assert_passes(exercises, name, {name: RIGHT[name][style]})


def test_a_corner_where_the_trainer_tests_the_slope_costs_no_mark(exercises):
    code = "bend = lambda x: np.clip(x, -0.3, 0.3)\nslope = lambda x: abs(x) < 0.3"
    assert run(exercises, "activation", {"activation": code})["state"] == "passed"


@pytest.mark.parametrize(("old", "new"), RIGHT_TRAINING)
def test_right_training_passes(exercises, old, new):
    assert_passes(exercises, "autoencoder", changed(exercises, "autoencoder", old, new))


@pytest.mark.parametrize(
    ("name", "style"),
    [(n, style) for n in ("pca", "forward", "backward", "adam") for style in RIGHT[n]],
)
def test_training_builds_on_any_right_answer(exercises, name, style):
    assert_passes(exercises, "autoencoder", {name: RIGHT[name][style]})


@pytest.mark.parametrize("style", RIGHT["centre"])
def test_covariance_builds_on_any_right_centre(exercises, style):
    code = "def covariance(X):\n    return np.dot(np.transpose(centre(X)), centre(X)) / len(X)"
    assert_passes(exercises, "covariance", {"centre": RIGHT["centre"][style], "covariance": code})


@pytest.mark.parametrize("style", RIGHT["covariance"])
def test_pca_builds_on_any_right_covariance(exercises, style):
    answers = changed(exercises, "pca", "C.T @ C / len(X)", "covariance(X)")
    assert_passes(exercises, "pca", answers | {"covariance": RIGHT["covariance"][style]})


@pytest.mark.parametrize(
    ("name", "old", "new", "message"), [(name, *each) for name in WRONG for each in WRONG[name]]
)
def test_a_mistake_is_named(exercises, name, old, new, message):
    result = run(exercises, name, changed(exercises, name, old, new))
    assert result["state"] == "failed"
    assert message in result["message"]


def test_eigenvectors_in_any_order_and_with_any_signs_are_named():
    rng = np.random.default_rng(0)
    V = np.linalg.qr(rng.normal(size=(4, 4)))[0]
    for order in permutations(range(4)):
        mixed = V[:, order] * rng.choice([-1, 1], 4)
        for k in range(1, 5):
            with pytest.raises(AssertionError, match="Rows for columns"):
                expect("It", mixed[:k].T, V[:, :k], signs=True, eigenvectors=V)
            if order[:k] != tuple(range(k)):
                with pytest.raises(AssertionError, match="Sort by eigenvalue"):
                    expect("It", mixed[:, :k], V[:, :k], signs=True, eigenvectors=V)


def test_unrelated_directions_are_not_called_a_mix_up():
    rng = np.random.default_rng(1)
    for _ in range(200):
        V, other = np.linalg.qr(rng.normal(size=(2, 3, 3)))[0]
        with pytest.raises(AssertionError, match="was expected"):
            expect("It", other[:, :2], V[:, :2], signs=True, eigenvectors=V)


@pytest.mark.parametrize(
    ("got", "message"),
    [
        ([[-1, 2], [-3, 4.5]], r"4\.5 at \[1, 1\], where 4 was"),
        ([[1, -2], [3, -4.5]], r"-4\.5 at \[1, 1\], where -4 was"),
        ([[1, 2], [3, 4.00001]], r"4\.00001 at \[1, 1\], where 4 was"),
        ([[2, -1], [4, -3]], "wrong order"),
        ([[-1, -3], [2, 4]], "transposed"),
    ],
)
def test_an_allowed_sign_is_never_blamed(got, message):
    with pytest.raises(AssertionError, match=message):
        expect("It", got, np.array([[1, 2], [3, 4]]), signs=True)


def test_a_matrix_stands_for_a_vector_or_a_number_but_not_for_its_transpose():
    expect("It", np.matrix([1, 2]), [1, 2])
    expect("It", np.matrix([1, 2]).T, [1, 2])
    expect("It", np.matrix(3), 3)
    with pytest.raises(AssertionError, match="swapped"):
        expect("It", np.matrix([1, 2]), [[1], [2]])


@pytest.mark.parametrize(
    ("values", "is_dots"),
    [
        (([3, 1, 2],), False),
        ((np.array([[3, 1, 2]]),), False),
        ((range(3), (3, 1, 2)), False),
        (([3, 1, np.inf, np.nan],), False),
        ((np.arange(10**5),), False),
        (([3, 1, 2], [1, 2, 3]), True),
        ((np.eye(3, 2),), True),
        (([7],), True),
    ],
)
def test_a_student_can_plot(values, is_dots):
    plot = Plots(CSS, drawn := [])
    plot(*values, label="<a>\0")
    plot(*values, "<a>")
    (svg, description), again = drawn
    assert again == drawn[0] and description == "A plot of: <a>"
    assert ("h.01" in svg) == is_dots and len(svg) < 50_000
    ElementTree.fromstring(svg)


@pytest.mark.parametrize("css", [CSS, None])
def test_a_wrong_call_of_plot_is_told_how_with_or_without_drawing(css):
    plot = Plots(css, [])
    for values in [(), (1,), ("a",), (None,), (np.eye(3),), ([1], [1, 2]), ([1], [1], [1]), ({},)]:
        with pytest.raises(ValueError, match=r"Call plot\(y\)"):
            plot(*values)
    with pytest.raises(ValueError, match=r"Call plot\(y\)"):
        plot([1, 2], color="red")


def test_plots_in_a_loop_leave_room_for_the_checks():
    plot = Plots(CSS, drawn := [])
    for count in range(1, 100):
        plot(range(count))
    plot.loss([2, 1])
    assert [text for _, text in drawn] == ["A plot of: Your plot"] * 8 + ["A plot of: Your loss"]


def test_no_numbers_make_a_plot_fail():
    rng = np.random.default_rng(2)
    extremes = [0, 1, 1 + 2e-15, -1, 5e-324, 1e-300, 1e-100, 1e99, 1e308, -1e308, np.inf, np.nan]
    X = rng.normal(size=(2, 2))
    drawn = []
    for _ in range(300):
        P, plot = rng.choice(rng.choice(extremes, 2), (2, 2)), Plots(CSS, drawn)
        plot(P)
        plot(*P)
        plot.points(X, P, "P", joined=True)
        plot.line(X, P[0])
        plot.loss(P)
    assert len(drawn) > 500 and not any("nan" in svg for svg, _ in drawn)
