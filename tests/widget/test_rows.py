"""Exploring a table from Python, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from dimred_widget import compare
from support import DATA


def test_loadings_scores_shares_and_worst_rows():
    wine = pd.read_csv(DATA / "wine.csv").drop(columns="cultivar")
    wine.index = [f"wine {i}" for i in range(len(wine))]
    X = ((wine - wine.mean()) / wine.std(ddof=0)).to_numpy()
    result, oracle = compare(wine, k=3, holdout=0, hide="autoencoder"), PCA(3).fit(X)
    assert result.pca.variance_shares[:3] == pytest.approx(oracle.explained_variance_ratio_)
    assert dict(result.loadings(3)) == pytest.approx(
        dict(zip(wine, oracle.components_[2], strict=True))
    )
    assert result.row("wine 7").codes["pca"] == pytest.approx(oracle.transform(X)[7])
    errors = ((oracle.inverse_transform(oracle.transform(X)) - X) ** 2).sum(axis=1)
    worst = result.summary()["worst_rows"]["pca"]
    assert [row["name"] for row in worst] == list(wine.index[np.argsort(-errors)[:10]])
    assert result.row(worst[0]["row"]).errors["pca"] == pytest.approx(errors.max())
    with pytest.raises(ValueError, match="no row 'port'"):
        result.row("port")


def test_each_component_lists_its_own_columns():
    rng = np.random.default_rng(0)
    groups = {"many": 30, "few": 14}
    columns = {}
    for name, count in groups.items():
        factor = rng.normal(size=200)
        columns |= {f"{name}{j}": factor + 0.3 * rng.normal(size=200) for j in range(count)}
    html = compare(pd.DataFrame(columns), steps=10)._repr_html_()
    first, second = html.split("<li><strong>PC")[1:]
    assert (first.count("many"), first.count("few")) == (6, 0) and "24 more" in first
    assert second.partition("</li>")[0].count("few") == 6


def test_pictures_are_told_from_spectra_and_noise():
    rng, digits = np.random.default_rng(0), pd.read_csv(DATA / "digits.csv")
    pixels = digits.drop(columns="digit")
    tables = [
        (pixels, 8),
        (digits, 8),
        (pd.concat([digits.digit, pixels], axis=1), 8),
        (np.kron(pixels.to_numpy().reshape(-1, 8, 8)[:200], np.ones((2, 2))).reshape(200, -1), 16),
        (rng.normal(size=(200, 64)), None),
        (rng.normal(size=(200, 100)).cumsum(axis=1), None),
    ]
    for table, side in tables:
        found = compare(table, hide="autoencoder").comparison.data.pixels
        assert (found and found.side) == side
        if side == 8:
            assert found.places[0] == 1  # The first pixel is always blank.
