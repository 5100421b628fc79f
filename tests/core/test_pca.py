import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from dimred import fit_pca, make_points, reconstruction_error


@st.composite
def tables(draw):
    n, d = draw(st.integers(2, 30)), draw(st.integers(1, 12))
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    X = rng.normal(size=(n, d)) * rng.uniform(0.5, 5, d) + rng.normal(size=d)
    return X, draw(st.integers(1, min(n - 1, d)))


@given(tables())
def test_error_is_the_discarded_eigenvalues(table):
    X, k = table
    pca = fit_pca(X, k)
    assert reconstruction_error(pca, X) == pytest.approx(pca.eigenvalues[k:].sum(), abs=1e-9)


@given(tables())
def test_agrees_with_scikit_learn(table):
    X, k = table
    ours, theirs = fit_pca(X, k), PCA(k, svd_solver="full").fit(X)
    assert ours.components == pytest.approx(theirs.components_.T, abs=1e-7)
    assert ours.variance_shares[:k] == pytest.approx(theirs.explained_variance_ratio_)


@given(tables())
def test_both_routes_agree_signs_included(table):
    for by_eigh, by_svd in zip(fit_pca(*table, "eigh"), fit_pca(*table, "svd"), strict=True):
        assert by_eigh == pytest.approx(by_svd, abs=1e-7)


def test_iris_has_the_deviations_that_r_gives():
    deviations = np.sqrt(fit_pca(load_iris().data).eigenvalues * 150 / 149)
    assert deviations == pytest.approx([2.0562689, 0.4926162, 0.2796596, 0.1543862], abs=1e-7)


def test_a_wide_table_never_forms_the_covariance(monkeypatch):
    monkeypatch.delattr(np.linalg, "eigh")
    assert fit_pca(np.random.default_rng(1).normal(size=(5, 50)), 2).components.shape == (50, 2)


@pytest.mark.parametrize(
    ("X", "error"),
    [
        (np.full((5, 2), 0.1), 0),
        (make_points(curvature=0, noise=0), 0),
        (np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]), 0.5),
    ],
    ids=["constant", "no noise", "tied"],
)
def test_degenerate_data_gives_a_sound_answer(X, error):
    pca = fit_pca(X)
    assert reconstruction_error(pca, X) == pytest.approx(error)
    assert np.linalg.norm(pca.components) == pytest.approx(1)
    assert np.isfinite(pca.variance_shares).all()


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([[1, 2], [3, np.nan]], 1, r"X\[1, 1\] is nan"),
        ([[np.inf, 2], [3, 4]], 1, r"X\[0, 0\] is inf"),
        ([1, 2, 3], 1, r"shape \(3,\)"),
        ([[1, 2]], 1, "1 row.*at least 2"),
        ([[1, 2], [3, 5]], 3, "k is 3.*from 1 to 2"),
        ([[1, 2], [3, 5]], 1.5, "k is 1.5"),
        ([["a", "b"], ["c", "d"]], 1, "real numbers"),
    ],
)
def test_bad_input_is_named(X, k, message):
    with pytest.raises(ValueError, match=message):
        fit_pca(X, k)
