"""The lab's checks against right answers in many styles and against usual mistakes, and `plot`."""

import gzip
from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest

from dimred_widget.course.config import read_config
from dimred_widget.lab.datasets import datasets_pack
from dimred_widget.lab.runner import loading
from dimred_widget.lab.runner.checking import expect
from dimred_widget.lab.runner.harness import attempt
from dimred_widget.lab.runner.plots import Plots
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

CSS = ".dot { stroke: black }"
PLOTTED = {"centre", "pca", "rebuild", "svd", "adam", "activation", "autoencoder"}
PLOTTED |= {"lab-choose-k", "lab-curve"}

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
    "lab-scale": {
        "loops": """
def standardise(rows, training):
    S = np.empty(rows.shape)
    for j, column in enumerate(training.T):
        S[:, j] = (rows[:, j] - np.mean(column)) / np.sqrt(np.var(column))
    return S""",
        "lists": "standardise = lambda R, T: [list((r - T.mean(0)) / T.std(0)) for r in R]",
        "matrix": "standardise = lambda R, T: (np.matrix(R) - T.mean(0)) / T.std(0)",
        "in place": "def standardise(R, T):\n    R -= T.mean(0)\n    return R / T.std(0)",
        "star": "from numpy import *\nstandardise = lambda R, T: (R - mean(T, 0)) / std(T, 0)",
        "n - 1": "standardise = lambda R, T: (R - T.mean(0)) / T.std(0, ddof=1)",
        "earlier": "standardise = lambda R, T: (R - T.mean(0)) / np.diag(covariance(T)) ** 0.5",
    },
    "lab-choose-k": {
        "loops": """
def choose_k(X, share):
    values = sorted(np.linalg.eigvals(covariance(X)), reverse=True)
    for k in range(1, len(values) + 1):
        if sum(values[:k]) >= share * sum(values):
            return k""",
        "svd": """
def choose_k(X, share):
    variances = pca_by_svd(X, X.shape[1])[1]
    return np.searchsorted(variances.cumsum() / variances.sum(), share) + 1""",
        "errors": """
def choose_k(X, share):
    k = 1
    while error(X, rebuild(X, pca(X, k))) > (1 - share) * X.var(0).sum():
        k += 1
    return float(k)""",
        "in place": """
def choose_k(X, share):
    X -= X.mean(0)
    squares = np.linalg.svd(X)[1] ** 2
    return np.argmax(np.cumsum(squares) > share * squares.sum()) + 1""",
        "star": """
from numpy import *
def choose_k(X, share):
    S = cov(X.T)
    return argwhere(cumsum(flip(linalg.eigvalsh(S))) >= share * trace(S))[0] + 1""",
    },
    "lab-fresh": {
        "loops": """
def fresh_error(training, fresh, k):
    V = pca(standardise(training, training), k)
    misses = [x - V @ (V.T @ x) for x in standardise(fresh, training)]
    return sum(miss @ miss for miss in misses) / len(fresh)""",
        "error": """
def fresh_error(training, fresh, k):
    T, F = standardise(training, training), standardise(fresh, training)
    V = pca(T, k)
    return error(F, T.mean(0) + (F - T.mean(0)) @ V @ V.T)""",
        "matrix": """
def fresh_error(training, fresh, k):
    F, V = np.matrix(standardise(fresh, training)), pca(standardise(training, training), k)
    D = (F - F * V * V.T).ravel()
    return D * D.T / len(F)""",
        "in place": """
def fresh_error(training, fresh, k):
    fresh -= training.mean(0)
    fresh /= training.std(0)
    dropped = np.linalg.eigh(np.corrcoef(training.T))[1][:, :-k]
    return np.linalg.norm(fresh @ dropped) ** 2 / len(fresh)""",
        "n - 1": """
def fresh_error(training, fresh, k):
    T, F = [(X - training.mean(0)) / training.std(0, ddof=1) for X in (training, fresh)]
    V = pca_by_svd(T, k)[0]
    return error(F, F @ V @ V.T)""",
    },
    "lab-tanh": {
        "loops": """
import math
def tanh_backward(A, dY):
    dA = np.empty(A.shape)
    for place in np.ndindex(A.shape):
        dA[place] = dY[place] * (1 - math.tanh(A[place]) ** 2)
    return dA""",
        "lists": "tanh_backward = lambda A, dY: (dY - dY * np.tanh(A) ** 2).tolist()",
        "matrix": "tanh_backward = lambda A, dY: np.multiply(np.matrix(dY), 1 - np.tanh(A) ** 2)",
        "in place": "def tanh_backward(A, dY):\n    dY *= 1 - np.tanh(A) ** 2\n    return dY",
        "star": "from numpy import *\ntanh_backward = lambda A, dY: dY / cosh(A) ** 2",
        "exp": "tanh_backward = lambda A, dY: 4 * dY / (np.exp(A) + np.exp(-A)) ** 2",
    },
}

# Each changes the solution, by what to replace and with what.
RIGHT_EDITS = {
    "autoencoder": [
        ("2 * (X_hat - X) / n", "X_hat - X"),
        ("weights, losses\n", "[w.tolist() for w in weights], tuple(losses)\n"),
        ("weights, losses\n", "[np.matrix(w) for w in weights], np.matrix(losses)\n"),
        ("weights[i], m[i], v[i] =", "weights[i][...], m[i][...], v[i][...] ="),
        ("def train", "from numpy import *\ndef train"),
        ("backward(X, W1, np.asarray(dZ))", "sum(map(np.outer, X, dZ)), sum(dZ), None"),
    ],
    "lab-backpropagate": [
        ("tanh_backward(A, dY)", "dY * (1 - Y**2)"),
        ("[dW1, db1, dW2, db2, dW3, db3]", "dW1, db1, dW2, db2, dW3, db3"),
        ("[dW1, db1, dW2, db2, dW3, db3]", "[g.tolist() for g in (dW1, db1, dW2, db2, dW3, db3)]"),
        ("[dW1, db1, dW2, db2, dW3, db3]", "list(map(np.matrix, (dW1, db1, dW2, db2, dW3, db3)))"),
        ("backward(Z, W2, dA)", "Z.T @ dA, sum(dA), dA @ W2.T"),
        ("2 * (X_hat - X) / len(X)", "-2 / X.shape[0] * (X - X_hat)"),
    ],
    "lab-curve": [
        ("hidden=6", "hidden=3"),
        ("hidden=6", "hidden=20"),
        ("steps=400", "steps=1000"),
        ("0.1 * (1 - t / steps)", "0.03"),
        ("curve_gradients(X, weights)", "curve_gradients(X[rng.choice(n, 64)], weights)"),
        ("return weights", "return tuple(w.tolist() for w in weights)"),
    ],
}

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
    "lab-scale": [
        ("training.", "rows.", "own mean and spread"),
        ("training.mean", "rows.mean", "own mean. Subtract"),
        ("training.std(axis=0", "rows.std(axis=0", "own spread"),
        ("training.std(axis=0", "rows.std(axis=0, ddof=1", "own spread"),
        ("training.", "np.vstack([rows, training]).", "pooled"),
        ("(rows -", "(training -", "Those are the training rows"),
        (".std", ".var", "by the variance"),
        ("axis=0", "", "Give axis=0"),
        (" / training.std(axis=0)", "", "Divide by the standard deviations"),
        ("(rows - training.mean(axis=0))", "rows - training.mean(axis=0)", "Brackets"),
    ],
    "lab-choose-k": [
        (" + 1", "", "one too small"),
        (" + 1", " + 2", "one too large"),
        ("[::-1]", "", "smallest eigenvalues"),
        ("[::-1]", "[::-1] ** 0.5", "Square them"),
        ("[::-1]", "[::-1] ** 2", "Do not square"),
        ("np.cov(X.T)", "X.T @ X", "not centred"),
        ("np.cov", "np.corrcoef", "correlations"),
        ("np.linalg.eigvalsh(np.cov(X.T))", "np.sort(X.var(0))", "columns' variances"),
        (" / values.sum()", "", "shares of the whole"),
        ("held < share", "held < share - 0.05", "The smallest k that holds it is"),
        ("int(np.sum(held < share)) + 1", "8", "always 8"),
        ("int(np.sum(held < share)) + 1", "held", "one number"),
    ],
    "lab-fresh": [
        ("F @ V @ V.T", "rebuild(F, V)", "on their own mean"),
        ("(fresh, training)", "(fresh, fresh)", "their own mean and spread"),
        ("(training, training)", "(fresh, training)", "components of the fresh rows"),
        ("standardise(training, training)", "training", "Standardise the training rows"),
        ("standardise(fresh, training)", "fresh", "Standardise the fresh rows"),
        ("(fresh, training)", "(training, training)", "error on the training rows"),
        ("(training, training)", "(np.vstack([training, fresh]), training)", "both tables"),
        (".sum(axis=1)", "", "over the columns too"),
        (".mean()", ".sum()", "the sum over"),
        ("np.square(F - F_hat).sum(axis=1).mean()", "5.0", "was expected"),
    ],
    "lab-tanh": [
        ("Y**2", "A**2", "That is 1 - a²"),
        ("dY * ", "", "slope alone"),
        ("Y**2", "np.tanh(Y) ** 2", "tanh twice"),
        ("Y**2", "Y", "square is missing"),
        ("(1 - Y**2)", "Y * (1 - Y)", "sigmoid"),
        ("dY * ", "dY @ ", "matrix product"),
        ("(1 - Y**2)", "1 - Y**2", "Brackets"),
        ("np.tanh(A)", "np.tanh(dY)", "not at dY"),
    ],
    "lab-backpropagate": [
        ("tanh_backward(A, dY)", "dY", "bend was skipped"),
        ("tanh_backward(A, dY)", "tanh_backward(Y, dY)", "You gave it Y"),
        ("tanh_backward(A, dY)", "dY * (1 - A**2)", "That is 1 - a²"),
        ("backward(Y, W3", "backward(A, W3", "was Y, not A"),
        ("(X_hat - X)", "(X - X_hat)", "wrong sign"),
        ("2 * (X_hat", "(X_hat", "factor of 2"),
        (" / len(X)", "", "n times too large"),
        ("len(X)", "X.size", "not of entries"),
        ("[dW1, db1, dW2, db2, dW3, db3]", "[dW3, db3, dW2, db2, dW1, db1]", "in the order"),
        ("[dW1,", "[0 * dW1,", "dW1 is still zero"),
        ("[dW1, db1, dW2, db2, dW3, db3]", "[dW1, dW2, dW3]", "Return 6 things"),
    ],
    "lab-curve": [
        ("weights[i], m[i], v[i] =", "_ =", "hardly learnt"),
        ("], g, m", "], -g, m", "uphill"),
        ("alpha = 0.1", "alpha = np.nan", "ran away"),
        ("steps=400", "steps=20", "not yet 10% below"),
        ("(d, 1), (1,), (1, hidden)", "(d, 2), (2,), (2, hidden)", "must be one number"),
        ("return weights", "return weights, m", "Return 6 things"),
        ("rng.normal(0, 0.5, shape)", "np.zeros(shape)", "hardly learnt"),
        # Weights that suit the cars, whatever table is given
        ("n, d = X.shape", "n, d = X.shape\n    X = standardise(C := load('mpg').X, C)", "mirror"),
    ],
}

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")


@pytest.fixture(scope="module")
def exercises():
    config = read_config(None)
    config = config._replace(chosen=[each for each in config.lessons if each.name == "lab"])
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return drafts["lab.html"].page.exercises


@pytest.fixture(scope="module", autouse=True)
def datasets(tmp_path_factory):
    archive = tmp_path_factory.mktemp("data") / "datasets.zip"
    archive.write_bytes(gzip.decompress(datasets_pack(read_config(None).course)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "ARCHIVE", str(archive))
        yield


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
    right = RIGHT | RIGHT_EDITS
    assert all(len(right[name]) >= 5 and len(WRONG[name]) >= 5 for name in exercises)


@pytest.mark.parametrize(("name", "style"), [(n, style) for n in RIGHT for style in RIGHT[n]])
def test_a_right_answer_passes(exercises, name, style):
    assert_passes(exercises, name, {name: RIGHT[name][style]})


def test_a_corner_where_the_trainer_tests_the_slope_costs_no_mark(exercises):
    code = "bend = lambda x: np.clip(x, -0.3, 0.3)\nslope = lambda x: abs(x) < 0.3"
    assert run(exercises, "activation", {"activation": code})["state"] == "passed"


@pytest.mark.parametrize(
    ("name", "old", "new"), [(name, *each) for name in RIGHT_EDITS for each in RIGHT_EDITS[name]]
)
def test_a_right_edit_of_the_solution_passes(exercises, name, old, new):
    assert_passes(exercises, name, changed(exercises, name, old, new))


@pytest.mark.parametrize("seed", range(12))
def test_the_curve_beats_pca_on_other_splits_and_from_other_starts(exercises, seed):
    curve, split = exercises["lab-curve"], "random(0, len(cars))"
    assert split in curve.check
    other = curve._replace(check=curve.check.replace(split, f"random({seed + 1}, len(cars))"))
    answers = changed(exercises, "lab-curve", "default_rng(0)", f"default_rng({seed + 1})")
    assert_passes(exercises | {"lab-curve": other}, "lab-curve", answers)


@pytest.mark.parametrize(
    ("name", "style"), [(n, style) for n in ("lab-scale", "lab-fresh") for style in RIGHT[n]]
)
def test_the_curve_is_compared_with_any_right_pca(exercises, name, style):
    # A table of lists or a matrix needs a fresh_error that is written for it.
    answers = {"lab-fresh": RIGHT["lab-fresh"]["in place"]} | {name: RIGHT[name][style]}
    assert_passes(exercises, "lab-curve", answers)


@pytest.mark.parametrize("name", ["pca", "lab-scale", "lab-fresh"])
def test_the_curve_is_not_compared_with_a_wrong_pca(exercises, name):
    result = run(exercises, "lab-curve", {name: exercises[name].starter})
    assert "not right yet" in result["message"]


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
