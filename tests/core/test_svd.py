import tracemalloc

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA, TruncatedSVD

from dimred import Sparse, fit_pca, sparse_svd, truncated_svd


def random_sparse(m, n, density, seed=1):
    rng, count = np.random.default_rng(seed), int(m * n * density)
    columns = (n * rng.random(count) ** 2).astype(np.intp)
    return Sparse(rng.integers(m, size=count), columns, rng.integers(1, 5, count) * 1.0, (m, n))


def in_scipy(X):
    return scipy.sparse.csr_array((X.values, (X.rows, X.columns)), X.shape)


@given(st.integers(2, 15), st.integers(2, 15), st.integers(1, 15))
def test_truncation_agrees_with_scipy_and_compresses_both_ways(m, n, k):
    X, k = np.random.default_rng(m * n).normal(size=(m, n)) + 2, min(k, m, n)
    svd, sigma = truncated_svd(X, k), scipy.linalg.svdvals(X)
    assert svd.sigma == pytest.approx(sigma[:k])
    assert ((X - svd.rebuild()) ** 2).sum() == pytest.approx((sigma[k:] ** 2).sum(), abs=1e-9)
    assert svd.compress_columns() == pytest.approx(X @ svd.V)
    assert svd.compress_rows() == pytest.approx(svd.U.T @ X)


@given(st.integers(5, 60), st.integers(5, 40), st.integers(1, 3), st.booleans())
def test_the_sparse_route_equals_the_dense_one(m, n, k, centre):
    X = random_sparse(m, n, 0.4, seed=m + n)
    dense = in_scipy(X).toarray()
    expected = truncated_svd(dense - centre * dense.mean(axis=0), k)
    assert sparse_svd(X, k, centre=centre).rebuild() == pytest.approx(expected.rebuild(), abs=1e-4)


def test_the_sparse_route_takes_scipys_matrices_and_agrees_with_scikit_learn():
    X = in_scipy(random_sparse(400, 150, 0.03))
    uncentred = TruncatedSVD(3, algorithm="arpack", random_state=0).fit(X)
    assert pytest.approx(uncentred.components_.T, abs=1e-6) == sparse_svd(X, 3).V
    centred = sparse_svd(X, 3, centre=True).V
    assert centred == pytest.approx(
        PCA(3, svd_solver="full").fit(X.toarray()).components_.T, abs=1e-6
    )
    assert centred == pytest.approx(fit_pca(X.toarray(), 3).components, abs=1e-6)


def test_memory_follows_the_non_zeros():
    for density in (0.001, 0.01):
        X = random_sparse(20_000, 5_000, density)
        tracemalloc.start()
        sparse_svd(X, 2, centre=True, tolerance=1e-4)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 8e6 + 24 * len(X.values)  # Filled in, it would take 800 MB.


def test_a_sparse_nan_is_named():
    with pytest.raises(ValueError, match="column 1"):
        sparse_svd(Sparse(np.array([0]), np.array([1]), np.array([np.nan]), (3, 3)))


@pytest.mark.parametrize("largest", [1e3, 1e7, 1e10])
def test_a_small_term_is_right_beside_a_huge_one(largest):
    X = scipy.sparse.diags_array([largest, *np.linspace(1, 0.1, 99)])
    assert sparse_svd(X, 2).sigma == pytest.approx([largest, 1], rel=1e-7)
