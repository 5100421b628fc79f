import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dimred_widget import InputError, compare
from tables import FOLDER

TABLES = {
    "noise": lambda rng, n, d: rng.normal(size=(n, d)),
    "bent": lambda rng, n, d: np.sin(2 * rng.random((n, 1)) * np.arange(1, d + 1)),
    "flat": lambda rng, n, d: rng.normal(size=(n, 1)) * rng.normal(size=d),
    "heavy": lambda rng, n, d: np.exp(2 * rng.normal(size=(n, 1)) + 0.1 * rng.normal(size=(n, d))),
}
OPTIONS = st.fixed_dictionaries(
    {"steps": st.sampled_from([10, 100, 600])},
    optional={
        "layers": st.sampled_from(["linear", "relu"]),
        "rate": st.sampled_from([0.0001, 0.3, 5]),
        "holdout": st.sampled_from([0, 0.1, 0.5]),
        "scale": st.just("none"),
        "k": st.integers(1, 2),
        "units": st.integers(1, 9),
    },
)


@settings(max_examples=200)
@given(
    st.sampled_from(list(TABLES)),
    st.integers(0, 99),
    st.integers(5, 120),
    st.integers(2, 6),
    OPTIONS,
)
def test_a_verdict_claims_only_what_the_numbers_show(kind, seed, n, d, options):
    X = TABLES[kind](np.random.default_rng(seed), n, d) * 10.0 ** (seed % 7 - 3)
    began = compare(X, step=0, **options).errors["autoencoder"].train
    try:
        result = compare(X, **options)
    except InputError as error:
        assert "diverged" in str(error)
        return
    pca, net, show = *result.errors.values(), result.comparison.show
    assert net.train <= began * (1 + 1e-9)

    def both_zero(a, b):
        return float(show(a)) == float(show(b)) == 0

    if net.train > 1.2 * pca.train and not both_zero(net.train, pca.train):
        assert result.outcome == "undertrained"
    if result.outcome == "undertrained":
        assert net.train > pca.train and not both_zero(net.train, pca.train)
    if result.outcome == "tie":
        assert 0.8 * pca.judged <= net.judged <= 1.2 * pca.judged or both_zero(
            pca.judged, net.judged
        )
    if result.outcome in ("pca", "autoencoder"):
        assert len(result.fresh) >= 5
        assert (
            net.fresh > 1.2 * pca.fresh if result.outcome == "pca" else net.fresh < 0.8 * pca.fresh
        )
    if found := re.search(r"([\d.,]+) times", result.verdict):
        least, most = sorted(float(show(e.fresh)) for e in (pca, net))
        assert float(found[1].replace(",", "")) == pytest.approx(most / least, rel=0.15)
    assert "overfitting" not in result.verdict or result.outcome not in ("unclear", "undertrained")


def test_ending_worse_than_the_start_is_divergence(command):
    status, _, errors = command("compare", "--layers=relu", "--depth=2", "--rate=10")
    assert (status, "diverged" in errors) == (2, True)


def test_heavy_tails_are_undertrained_until_the_advice_is_taken():
    result = compare(FOLDER / "training-heavy-tails.csv")
    assert (result.outcome, "log transform" in result.verdict) == ("undertrained", True)
    assert compare(FOLDER / "training-heavy-tails.csv", log="yes").outcome != "undertrained"


@pytest.mark.parametrize("holdout", [0.25, 0.4])
def test_a_large_gap_on_few_rows_is_unclear(holdout):
    assert compare(FOLDER / "training-few-rows.csv", holdout=holdout).outcome == "unclear"


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize(("dataset", "k"), [("parabola", 2), ("iris", 4), ("mpg", 2)])
def test_a_linear_network_at_zero_error_ties(dataset, k, scale):
    assert compare(dataset=dataset, k=k, scale=scale, layers="linear").outcome == "tie"


def test_no_ratio_stands_beside_zeros():
    result = compare(noise=0, units=16, steps=5000)
    assert (result.outcome, "0.0000" in str(result)) == ("autoencoder", True)
    assert "times" not in result.verdict
