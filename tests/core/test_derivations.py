"""What the lessons' "Why?" blocks derive, checked against the core on random tables."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred import fit_kernel_pca, fit_pca

seeds = st.integers(0, 10_000)


def table(seed):
    random = np.random.default_rng(seed)
    return random.normal(size=(30, 4)) * (4, 2, 1, 0.5), random


@given(seeds)
def test_the_variance_along_a_direction_is_a_weighted_mean_of_the_eigenvalues(seed):
    X, random = table(seed)
    pca, w = fit_pca(X, 4), random.normal(size=4)
    w /= np.linalg.norm(w)
    assert (X @ w).var() == pytest.approx((w @ pca.components) ** 2 @ pca.eigenvalues)


@given(seeds, st.integers(1, 3))
def test_the_error_of_pca_has_the_two_norms_of_eckart_and_young(seed, k):
    X, _ = table(seed)
    pca = fit_pca(X, k)
    error = X - pca.decode(pca.encode(X))
    sigma = np.linalg.svd(X - pca.mean, compute_uv=False)
    assert np.linalg.norm(error, "fro") ** 2 == pytest.approx((sigma[k:] ** 2).sum())
    assert np.linalg.norm(error, 2) == pytest.approx(sigma[k])


@given(seeds)
def test_kernel_codes_become_pcas_as_gamma_goes_to_zero(seed):
    X, _ = table(seed)
    gamma = 1e-7
    codes = fit_kernel_pca(X, 1, gamma).encode(X) / np.sqrt(2 * gamma)
    assert np.abs(codes) == pytest.approx(np.abs(fit_pca(X, 1).encode(X)), abs=0.01)
