"""t-SNE and the scores of a map. Runs are chaotic, so no test compares coordinates."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr
from sklearn import datasets, manifold
from sklearn.manifold._t_sne import _joint_probabilities
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import scale

from dimred import TSNE, distance_order, fit_pca, fit_tsne, neighbours_kept
from dimred.tsne import gradient, neighbour_probabilities

seeds = st.integers(0, 10_000)


def table(seed, n=40, d=5):
    return np.random.default_rng(seed).normal(size=(n, d)) * np.arange(1, d + 1)


@given(seeds, st.floats(2, 35), st.sampled_from([1e-9, 1, 1e9]))
def test_neighbour_probabilities_are_scikit_learns_in_any_unit(seed, perplexity, unit):
    X = table(seed)
    theirs = squareform(_joint_probabilities(squareform(pdist(X, "sqeuclidean")), perplexity, 0))
    assert neighbour_probabilities(unit * (X + 1e5), perplexity) == pytest.approx(theirs, abs=1e-6)


@given(seeds, st.integers(1, 3))
def test_the_gradient_is_the_slope_of_the_kl_divergence(seed, k):
    P, Z = neighbour_probabilities(table(seed, 12), 4), table(seed + 1, 12, k)
    p = squareform(P)

    def loss(Z):
        w = 1 / (1 + pdist(Z, "sqeuclidean"))
        return -2 * p @ np.log(w / (2 * w.sum()))  # Less the part that does not depend on Z

    nudges = 1e-6 * np.eye(Z.size).reshape(-1, *Z.shape)
    slopes = [(loss(Z + nudge) - loss(Z - nudge)) / 2e-6 for nudge in nudges]
    assert gradient(P, Z).ravel() == pytest.approx(slopes, abs=1e-7)


@pytest.mark.parametrize(
    "X",
    [
        datasets.load_digits().data[:300],
        datasets.load_iris().data,
        scale(datasets.load_wine().data),
    ],
    ids=["digits", "iris", "wine"],
)
def test_it_keeps_as_many_neighbours_as_scikit_learn(X):
    theirs = manifold.TSNE(method="exact", max_iter=500, random_state=1).fit_transform(X)
    assert neighbours_kept(X, fit_tsne(X)) == pytest.approx(neighbours_kept(X, theirs), abs=0.03)


def test_it_starts_from_pca_and_a_pause_changes_nothing():
    X = table(1)
    run = TSNE(X, perplexity=8)
    assert distance_order(fit_pca(X, 2).encode(X), run.Z) > 0.999
    while not run.done:
        run.advance(37)
    assert run.step == 500 and np.array_equal(run.Z, fit_tsne(X, perplexity=8))
    assert not np.array_equal(run.Z, fit_tsne(X, perplexity=8, seed=2))


@pytest.mark.parametrize(
    "X",
    [np.ones((9, 2)), np.repeat(table(1, 3), 3, axis=0), np.vstack([table(1, 8), [1e9] * 5])],
    ids=["all alike", "repeated rows", "a wild row"],
)
def test_awkward_rows_get_places(X):
    assert np.isfinite(fit_tsne(X, perplexity=2)).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_tsne(np.zeros((2001, 2))), "from 3 to 2000"),
        (lambda: fit_tsne(table(1), perplexity=40), "from 1 to 39"),
        (lambda: fit_tsne(table(1), k=6), "k is 6"),
        (lambda: neighbours_kept(table(1), table(1, 39)), "one for each of the 40"),
        (lambda: neighbours_kept(table(1), table(2), count=40), "from 1 to 39"),
    ],
)
def test_bad_input_names_its_limit(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(seeds, st.integers(1, 12))
def test_the_scores_agree_with_scikit_learn_and_scipy(seed, count):
    X = table(seed)
    Z = X[:, 2:4]
    near = [NearestNeighbors(n_neighbors=count).fit(P).kneighbors()[1] for P in (X, Z)]
    shares = [len(set(a) & set(b)) / count for a, b in zip(*near, strict=True)]
    assert neighbours_kept(X, Z, count) == pytest.approx(np.mean(shares))
    assert distance_order(X, Z) == pytest.approx(spearmanr(pdist(X), pdist(Z)).statistic)


@given(seeds, st.integers(2, 4))
def test_a_rotation_keeps_every_neighbour_however_many_distances_tie(seed, d):
    X = scale(np.random.default_rng(seed).integers(1, 6, (200, d)).astype(float))
    assert neighbours_kept(X, fit_pca(X, d).encode(X)) == 1
