import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dimred.objective import linear_optimum, variant_loss
from dimred_widget import InputError, compare
from dimred_widget.comparison.comparison import Errors
from dimred_widget.comparison.verdict import verdict
from tables import FOLDER

TABLES = {
    "noise": lambda rng, n, d: rng.normal(size=(n, d)),
    "bent": lambda rng, n, d: np.sin(2 * rng.random((n, 1)) * np.arange(1, d + 1)),
    "flat": lambda rng, n, d: rng.normal(size=(n, 1)) * rng.normal(size=d),
    "heavy": lambda rng, n, d: np.exp(2 * rng.normal(size=(n, 1)) + 0.1 * rng.normal(size=(n, d))),
}
OPTIONS = st.fixed_dictionaries(
    {"steps": st.sampled_from([10, 100, 600, 1200])},
    optional={
        "layers": st.sampled_from(["linear", "relu"]),
        "rate": st.sampled_from([0.0001, 0.3, 5]),
        "holdout": st.sampled_from([0, 0.1, 0.5]),
        "scale": st.just("none"),
        "k": st.integers(1, 2),
        "units": st.integers(1, 9),
        "corrupt": st.sampled_from([0, 0.01, 1]),
        "beta": st.sampled_from([0, 0.01, 1]),
    },
)


@settings(max_examples=300)
@given(
    st.sampled_from(list(TABLES)),
    st.integers(0, 99),
    st.integers(5, 120),
    st.sampled_from([2, 3, 4, 6, 20]),
    OPTIONS,
)
@example("flat", 3, 60, 20, {"steps": 100, "k": 1})  # A second try
@example("bent", 3, 60, 3, {"steps": 1200, "beta": 1})  # Error given up on purpose
def test_a_verdict_claims_only_what_the_numbers_show(kind, seed, n, d, options):
    X = TABLES[kind](np.random.default_rng(seed), n, d) * 10.0 ** (seed % 7 - 3)
    began = compare(X, step=0, **options).errors["autoencoder"].train
    try:
        result = compare(X, **options)
    except InputError as error:
        assert "diverged" in str(error)
        return
    pca, net, show = *result.errors.values(), result.comparison.show
    _, recipe, step = result.comparison.network
    assert recipe.is_variant or net.train <= began * (1 + 1e-9)

    def both_zero(a, b):
        return float(show(a)) == float(show(b)) == 0

    def behind(a, b, times):
        return a > times * b and not both_zero(a, b)

    unsqueezed = result.k >= min(len(result.columns), len(result.train) - 1)
    assert ("Nothing is squeezed" in result.verdict) == unsqueezed
    if unsqueezed:
        assert result.outcome == "unclear" or (result.outcome, recipe.activation) == (
            "tie",
            "linear",
        )
        return
    assert ("second try" in result.verdict) == recipe.from_pca
    if recipe.from_pca:
        assert result.outcome != "tie" and "tie" not in result.verdict
    if "PCA is enough" in result.verdict:
        assert result.outcome == "tie" and (
            step == 1200 or result.comparison.is_negligible(pca.fresh)
        )
    if recipe.is_variant:
        loss, best = own_loss_and_optimum(result)
        if behind(loss, best.loss, 1.2) and "linear autoencoder" not in result.verdict:
            assert result.outcome == "undertrained"
        if result.outcome == "undertrained":
            assert behind(loss, best.loss, 1.03)
        if "on purpose" in result.verdict:
            assert not behind(loss, best.loss, 1.03) and behind(net.train, pca.train, 1.2)
    else:
        assert "on purpose" not in result.verdict
        if behind(net.train, pca.train, 1.2):
            assert result.outcome == "undertrained"
        if result.outcome == "undertrained":
            assert behind(net.train, pca.train, 1)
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
    if "overfitting" in result.verdict:
        assert result.outcome in ("pca", "tie") and net.train < pca.train


def own_loss_and_optimum(result):
    c = result.comparison
    net, recipe, _ = c.network
    loss = variant_loss(net, c.data.train, recipe.corrupt, recipe.beta)
    return loss, linear_optimum(c.pca, recipe.corrupt, recipe.beta)


def gentle_bend(seed, columns, bend, noise):
    """A line through all the columns, with a parabola of that height across it."""
    rng = np.random.default_rng(seed)
    t = rng.uniform(-1, 1, (200, 1))
    across = bend * (t**2 - 1 / 3) * rng.choice([-1, 1], columns)
    return t + across + noise * rng.normal(size=(200, columns))


@pytest.mark.parametrize("columns", [8, 20, 64, 100, 400])
@pytest.mark.parametrize(("bend", "noise"), [(0.06, 0.002), (0.09, 0.01)])
def test_a_gentle_bend_is_found_from_a_random_start(columns, bend, noise):
    result = compare(gentle_bend(columns, columns, bend, noise), k=1)
    assert result.pca.variance_shares[0] > 0.997
    assert result.outcome == "autoencoder" and "second try" not in result.verdict


@pytest.mark.parametrize("columns", [8, 20, 100])
def test_a_bend_too_slight_to_find_is_never_said_to_be_absent(columns):
    for bend in np.geomspace(0.005, 0.04, 10):
        assert "enough" not in compare(gentle_bend(1, columns, bend, bend / 20), k=1).verdict


@pytest.mark.parametrize("layers", ["tanh", "linear"])
def test_a_second_try_that_stays_at_pca_is_no_tie(layers):
    result = compare(gentle_bend(1, 100, 0.002, 0.0001), k=1, layers=layers, steps=100)
    assert result.errors["autoencoder"].train <= 1.2 * result.errors["pca"].train
    assert result.outcome == "unclear" and "second try" in result.verdict


def test_a_tie_after_little_training_does_not_say_that_pca_is_enough():
    assert "PCA is enough" in compare(curvature=0).verdict
    for options in ({"steps": 900}, {"step": 900}):
        assert "A tie so far" in compare(curvature=0, **options).verdict


VARIANTS = [{"corrupt": 0.01}, {"corrupt": 1}, {"beta": 0.01}, {"beta": 1.5}]
VARIANTS += [{"corrupt": 0.3, "beta": 0.2}]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_trained_linear_variant_has_the_closed_forms_loss_and_error(variant):
    result = compare(dataset="iris", layers="linear", **variant)
    loss, best = own_loss_and_optimum(result)
    assert loss == pytest.approx(best.loss, rel=0.02)
    assert result.errors["autoencoder"].train == pytest.approx(best.error, rel=0.05)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("harm", [{"steps": 10}, {"step": 0}, {"rate": 3}])
def test_an_untrained_or_wrecked_variant_is_undertrained(variant, harm):
    result = compare(**variant, **harm)
    assert result.outcome == "undertrained" and "on purpose" not in result.verdict


def test_ordinary_runs_set_off_none_of_the_rules_for_faults():
    datasets = ["parabola", "s-curve", "saddle", "mpg", "iris", "penguins", "wine"]
    for dataset, variant, seed in product(datasets, [{}, *VARIANTS], [1, 2]):
        result = compare(dataset=dataset, seed=seed, **variant)
        assert not re.search("undertrained|second try|squeezed|so far", result.verdict)


def test_overfitting_is_not_named_beside_a_win():
    result = compare(points=20, noise=0.02)
    pca, net = result.errors.values()
    assert net.fresh / net.train > 2 * pca.fresh / pca.train
    assert result.outcome == "autoencoder" and "overfitting" not in result.verdict


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (None, {"k": 2}),
        (None, {"dataset": "iris", "k": 4, "gamma": 0.1}),
        (None, {"dataset": "iris", "k": 4, "corrupt": 0.1}),
        (np.random.default_rng(1).normal(size=(8, 30)), {"k": 5}),
    ],
)
def test_nothing_is_measured_against_a_zero_that_any_data_would_give(rows, options):
    result = compare(rows, **options)
    assert result.outcome == "unclear" and result.verdict.startswith("Nothing is squeezed")
    assert not re.search("undertrained|wins|loses", result.verdict)


def test_with_nothing_squeezed_a_linear_network_ties_only_once_it_is_trained():
    X = gentle_bend(1, 20, 0.04, 0.002)
    assert compare(X, k=20, layers="linear").outcome == "tie"
    assert compare(X, k=20, layers="linear", step=0).outcome == "unclear"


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


def with_network_errors(result, train, fresh):
    """The verdict's outcome and keys, had the network's errors been these multiples of PCA's."""
    comparison = result.comparison
    n, squared = len(result.train), comparison.fits["pca"].squared
    squared = np.concatenate([train * squared[:n], fresh * squared[n:]])
    fit = comparison.fits["autoencoder"]
    fit = fit._replace(squared=squared, errors=Errors.from_rows(squared, n))
    outcome, notes = verdict(replace(comparison, fits={**comparison.fits, "autoencoder": fit}))
    return outcome, [key for key, _ in notes]


def test_a_linear_network_is_held_to_a_thousandth_of_pcas_error():
    result = compare(layers="linear")
    assert with_network_errors(result, 1.0009, 1.0009) == ("tie", ["verdict.close"])
    assert with_network_errors(result, 1.0011, 1.0011)[0] == "undertrained"


def test_five_fresh_rows_are_enough_for_a_verdict():
    assert with_network_errors(compare(points=5, steps=10), 1, 1)[0] == "tie"
    four_fresh = compare(gentle_bend(1, 2, 1, 0.05)[:16], steps=10)
    assert len(four_fresh.fresh) == 4
    assert with_network_errors(four_fresh, 1, 1) == ("unclear", ["verdict.few_rows"])


def test_a_tie_names_overfitting_from_twice_pcas_gap():
    result = compare()
    assert with_network_errors(result, 0.49, 1) == ("tie", ["verdict.tie", "verdict.overfit"])
    assert with_network_errors(result, 0.51, 1) == ("tie", ["verdict.tie"])


def test_a_gap_that_one_row_of_a_long_table_makes_is_luck():
    result = compare(dataset="mpg", steps=10)
    one_row = np.ones(len(result.fresh))
    one_row[0] = 1e4
    assert len(result.fresh) > 30
    assert with_network_errors(result, 1, one_row) == ("unclear", ["verdict.luck"])
    assert with_network_errors(result, 1, 2)[0] == "pca"


def test_the_log_transform_is_advised_only_where_it_can_be_taken():
    X = TABLES["heavy"](np.random.default_rng(1), 200, 4)
    assert "log transform" in compare(X, steps=10).verdict
    negative = compare(-X, steps=10)
    assert negative.outcome == "undertrained" and "log transform" not in negative.verdict


@pytest.mark.parametrize(("rate", "advice"), [(None, "advice.steps"), (0.04, "advice.lower")])
def test_a_lower_rate_is_advised_only_above_the_usual_one(rate, advice):
    result = compare(steps=10, rate=rate)
    assert with_network_errors(result, 2, 2) == ("undertrained", ["verdict.behind", advice])


def test_error_that_the_optimum_does_not_give_up_is_not_said_to_be_on_purpose(monkeypatch):
    result = compare(dataset="iris", layers="linear", beta=0.5)
    _, best = own_loss_and_optimum(result)
    given_up = best.error / result.errors["pca"].train - 1

    def is_on_purpose(times_as_much, loss):
        monkeypatch.setattr("dimred_widget.comparison.verdict.variant_loss", lambda *_: loss)
        error = 1 + times_as_much * given_up
        return "verdict.on_purpose" in with_network_errors(result, error, error)[1]

    assert is_on_purpose(1.9, 1.01 * best.loss)
    assert not is_on_purpose(2.1, 1.01 * best.loss)
    assert is_on_purpose(2.1, 0.99 * best.loss)
