"""A linear autoencoder as a textbook would write it, to compare `check --full` with."""

from itertools import pairwise

import numpy as np

from dimred.checks import Array


def train(X: Array, seed: int, steps: int = 1200) -> list[Array]:
    rng, shapes = np.random.default_rng(seed), list(pairwise([2, 6, 1, 6, 2]))
    weights = [rng.uniform(-1, 1, shape) * np.sqrt(3 / shape[0]) for shape in shapes]
    biases = [np.zeros(units) for _, units in shapes]
    parameters = weights + biases
    m, v = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    X = (X - X.mean(axis=0)) / (X - X.mean(axis=0)).std()
    for t in range(1, steps + 1):
        layers = [X]
        for W, b in zip(weights, biases, strict=True):
            layers.append(layers[-1] @ W + b)
        delta = 2 * (layers[-1] - X) / len(X)
        dW, db = [], []
        for W, A in zip(weights[::-1], layers[-2::-1], strict=True):
            dW.append(A.T @ delta)
            db.append(delta.sum(axis=0))
            delta = delta @ W.T
        rate = 0.03 * (1 + np.cos(np.pi * t / steps)) / 2
        for i, g in enumerate(dW[::-1] + db[::-1]):
            m[i] = 0.9 * m[i] + 0.1 * g
            v[i] = 0.999 * v[i] + 0.001 * g**2
            parameters[i] -= rate * m[i] / (1 - 0.9**t) / (np.sqrt(v[i] / (1 - 0.999**t)) + 1e-8)
    return parameters
