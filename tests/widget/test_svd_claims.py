"""What the second lesson says, measured on its own figures."""

import numpy as np
import pytest

from dimred import fit_pca, truncated_svd
from dimred_widget.engine.words import english
from dimred_widget.lessons.svd import picture, precision, recipes, routes, timing


def test_centred_svd_gives_pcas_eigenvalues_and_uncorrelated_codes():
    X = routes.cloud(2)
    svd = truncated_svd(X - X.mean(axis=0), 2)
    assert svd.sigma**2 / len(X) == pytest.approx(fit_pca(X, method="eigh").eigenvalues)
    assert np.corrcoef(svd.compress_columns().T)[0, 1] == pytest.approx(0, abs=1e-12)


def test_uncentred_svd_swings_to_the_mean_while_pca_holds_still():
    near, far = routes.cloud(0), routes.cloud(2.5)
    assert fit_pca(far).components == pytest.approx(fit_pca(near).components)
    assert routes.degrees_between(truncated_svd(far).V[:, 0], far.mean(axis=0)) < 2


def top_tenth(name):
    return list(picture.numbers(picture.Settings(picture=name, rank=26), None).values())


def test_the_top_tenth_holds_99_percent_only_sometimes():
    assert top_tenth("scene")[0] < 0.9 < 0.99 < top_tenth("scene")[1]
    assert max(top_tenth("noise")) < 0.9


@pytest.mark.parametrize("k", [1, 15, 16, 17, 256])
def test_a_redraw_equals_a_fresh_truncation(k):
    expected = truncated_svd(picture.shades("noise"), k).rebuild()
    assert np.allclose(picture.factorise("noise").rebuild(k), expected)


def test_theme_two_parts_sweet_from_savoury():
    signs = np.sign(truncated_svd(recipes.AMOUNTS, 2).compress_columns()[:, 1])
    assert signs.tolist() == [-1, -1, -1, 1, 1, 1]


def test_covariance_loses_the_thin_direction_and_svd_keeps_it():
    assert precision.relative_error(3, "eigh") < 1e-6
    assert precision.relative_error(10, "eigh") > 0.1
    assert precision.relative_error(10, "svd") < 1e-4


def test_close_timings_are_a_tie():
    results = [timing.row_for(*times, english())[2] for times in [(10, 10.4), (10, 15), (15, 10)]]
    assert results == ["a tie", "Covariance 1.5×", "SVD 1.5×"]
