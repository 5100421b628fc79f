from dataclasses import replace
from statistics import median

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dimred import reconstruction_error
from dimred.shapes import SHAPES
from dimred_widget import InputError, compare
from dimred_widget.comparison.attempts import Attempts
from dimred_widget.comparison.run import Run
from dimred_widget.comparison.settings import Settings
from dimred_widget.comparison.verdict import verdict
from dimred_widget.engine.figure import Drawing
from dimred_widget.engine.lists import name_list
from dimred_widget.explorer.panel import View
from dimred_widget.explorer.panels import learn, sweep
from dimred_widget.explorer.result import source_of
from dimred_widget.explorer.settings import Settings as WidgetSettings
from dimred_widget.sklearn import Autoencoder
from dimred_widget.standard import standard_course
from tables import spectra


def fresh_ratio(result):
    return result.errors["autoencoder"].fresh / result.errors["pca"].fresh


def test_experiment_1_linear_layers_equal_pca():
    result = compare(layers="linear")
    assert result.errors["autoencoder"] == pytest.approx(result.errors["pca"], abs=1e-9)
    assert "found PCA's answer" in result.verdict


def test_experiment_2_tanh_is_twenty_times_better_on_a_bend():
    assert fresh_ratio(compare()) < 1 / 20


def test_experiment_3_pca_is_enough_on_a_line():
    result = compare(curvature=0)
    assert result.pca.variance_shares[0] > 0.99
    assert result.verdict.startswith("A tie")


def test_experiment_4_overfitting_is_named():
    result = compare(curvature=0, noise=0.2, seed=3)
    assert result.errors["autoencoder"].train < result.errors["pca"].train
    assert result.verdict.startswith("PCA wins")
    assert "overfitting" in result.verdict


def test_experiment_5_pca_misses_most_at_the_ends():
    result = compare()
    X = result.train
    misses = np.linalg.norm(X - result.pca.decode(result.pca.encode(X)), axis=1)
    assert (np.abs(X[np.argsort(misses)[-5:], 0]) > 0.8).all()


def test_an_undertrained_linear_network_is_not_called_a_match():
    assert "undertrained" in compare(layers="linear", steps=10).verdict


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_survives_the_sliders_corners(shape):
    for curvature, noise in [(0, 0), (1.5, 0), (1.5, 0.2)]:
        result = compare(dataset=shape, curvature=curvature, noise=noise, steps=100, layers="relu")
        assert "nan" not in result.svg().lower() + str(result).lower()


def test_edits_move_remove_and_add_points():
    plain, edited = compare(steps=10).train, compare(edits="1:0.5,0.25;2:;1001:0,1", steps=10).train
    assert edited.tolist() == [[0.5, 0.25], *plain[2:].tolist(), [0, 1]]


def test_divergence_is_reported():
    with pytest.raises(InputError, match="diverged"):
        compare(layers="linear", rate=10, depth=4, units=64, steps=10)


@pytest.mark.parametrize(
    ("settings", "shares", "within"),
    [
        ({"dataset": "penguins", "scale": "none"}, [0.9999], 5e-5),
        ({"dataset": "penguins"}, [0.6884], 5e-5),
        ({"dataset": "wine"}, [0.36198848, 0.1920749, 0.11123631], 1e-8),
    ],
)
def test_shares_equal_the_outside_values(settings, shares, within):
    found = compare(holdout=0, steps=10, **settings).pca.variance_shares
    assert found[: len(shares)] == pytest.approx(shares, abs=within)


@pytest.mark.parametrize(("dataset", "most"), [("digits", 0.75), ("mpg", 0.6)])
def test_bending_pays_on_real_data(dataset, most):
    assert median(fresh_ratio(compare(dataset=dataset, seed=s)) for s in range(1, 6)) <= most


@pytest.mark.parametrize("dataset", ["mpg", "penguins", "iris", "wine", "digits"])
def test_linear_layers_reach_pca_on_real_data(dataset):
    errors = compare(dataset=dataset, layers="linear").errors
    assert errors["autoencoder"] == pytest.approx(errors["pca"], rel=1e-3)


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_magnitude_does_not_matter(factor, offset, scale):
    X = compare(steps=10).train
    usual, moved = (compare(rows, scale=scale) for rows in (X, X * factor + offset))
    assert fresh_ratio(moved) == pytest.approx(fresh_ratio(usual), rel=0.02)
    assert moved.verdict[:20] == usual.verdict[:20]


def test_sorted_rows_are_shuffled_and_scaled_by_the_training_rows_alone():
    X = np.column_stack([np.arange(200.0), np.arange(200.0) ** 2])
    data = compare(X, steps=10).comparison.data
    assert data.fresh[:, 0].min() < -1 < 1 < data.fresh[:, 0].max()
    assert data.train.mean(axis=0) == pytest.approx(0, abs=1e-12)
    assert data.train.std(axis=0) == pytest.approx(1)


@pytest.mark.parametrize("label", ["none", "digit", "pixel_3_3"])
def test_colouring_never_changes_the_fit(label):
    usual = compare(dataset="digits", steps=10)
    result = compare(
        dataset="digits", steps=10, colour=label.replace("pixel_3_3", usual.columns[20])
    )
    assert result.errors == usual.errors
    assert ("dot ramp-" in result.svg().partition("</style>")[2]) == label.startswith("pixel")


@settings(max_examples=15)
@given(
    st.integers(0, 999),
    st.sampled_from([(12, 2000), (40, 600), (150, 65), (700, 100), (60, 40)]),
    st.sampled_from([1e-4, 1e-2, 0.05, 1]),
    st.integers(1, 5),
)
def test_a_wide_table_trains_to_within_a_fifth_of_pca(seed, shape, noise, k):
    errors = compare(spectra(seed, *shape, noise), k=k).errors
    assert errors["autoencoder"].train <= 1.2 * errors["pca"].train


@pytest.mark.parametrize("layers", ["tanh", "relu", "linear", "sigmoid"])
def test_a_second_try_begins_at_pcas_error(layers):
    s = Settings(k=5, layers=layers, depth=2)
    run = Run(s, source_of(spectra(1, 40, 300, 1e-3), s))
    X, recipe = run.data.train, run.learners["autoencoder"].recipe
    began = reconstruction_error(recipe.starting_from_pca().start(X).model, X)
    assert began == pytest.approx(reconstruction_error(run.pca, X), rel=0.2)
    assert reconstruction_error(recipe.start(X).model, X) > 100 * began


FLAT = spectra(1, 40, 100, 1e-4)  # At k = 5 and in 60 steps, it needs a second try.


def flat_run(recording):
    s = Settings(k=5, steps=60)
    return Run(s, source_of(FLAT, s), recording=recording)


@pytest.mark.parametrize("recording", [False, True])
def test_a_stop_in_either_try_shows_what_its_step_gives(recording):
    run, shown = flat_run(recording), {}
    while next(run.train(60), None) is not None:  # Each slice is stopped, and then resumed.
        fit = run.comparison(run.settings).fits["autoencoder"]
        assert shown.setdefault(fit.step, fit.errors) == fit.errors
        assert fit.recipe.from_pca == (fit.step == 60)
    assert {59, 60} < set(shown)
    for step, errors in shown.items():
        assert compare(FLAT, k=5, steps=60, step=step).errors["autoencoder"] == errors


def test_each_recorded_moment_is_what_its_step_gives():
    (run := flat_run(recording=True)).finish()
    history = run.learners["autoencoder"].history
    assert [moment.step for moment in history] == list(range(61))
    for step in (0, 30, 59, 60):
        asked = compare(FLAT, k=5, steps=60, step=step)
        replayed = run.comparison(replace(run.settings, step=step))
        assert history[step].errors == pytest.approx(asked.errors["autoencoder"])
        assert replayed.errors == asked.errors
        assert verdict(replayed) == verdict(asked.comparison)


def test_the_transformer_makes_the_same_second_try():
    result = compare(FLAT, k=5, steps=60)
    net, recipe, _ = result.comparison.network
    fitted = Autoencoder(5, steps=60).fit(result.comparison.data.train)
    assert recipe.from_pca and fitted.model_.theta == pytest.approx(net.theta)


def test_the_chart_and_the_sweep_say_where_a_second_try_is_shown():
    s = WidgetSettings(k=5, steps=60, panels=("learn", "sweep"))
    run, course = flat_run(recording=True), standard_course()
    view = View(s, run, run.finish(), course, None, Drawing(controls={"step": {}}))
    list(sweep.work(run))
    sweep.draw(view)
    learn.draw(view)
    assert run.studies["sweep"][5] == [errors.judged for errors in view.comparison.errors.values()]
    assert 5 in run.studies["sweep_from_pca"] and 1 not in run.studies["sweep_from_pca"]
    assert "second try" in view.drawing.slots["sweep"]
    assert "second try" in view.drawing.slots["learnt"]


@pytest.mark.parametrize("holdout", [0.25, 0.5])
@pytest.mark.parametrize("dataset", ["1982-cars", "mpg", "penguins", "iris", "wine", "digits"])
def test_a_shipped_table_gives_the_same_errors_when_uploaded(dataset, holdout):
    shipped = compare(dataset=dataset, holdout=holdout, steps=100)
    data = shipped.comparison.data
    columns = name_list(data.columns)
    uploaded = compare(
        data.source.facts.path, columns=columns, scale=data.scale, holdout=holdout, steps=100
    )
    assert uploaded.errors == shipped.errors


def test_the_recorded_errors_of_a_wide_table_are_over_all_its_columns():
    source = source_of(spectra(1, 90, 300, 0.2), s := Settings(steps=10))
    (run := Run(s, source, recording=True)).finish()
    assert run.learners["autoencoder"].history[-1].errors == pytest.approx(
        run.comparison(s).errors["autoencoder"]
    )


def recipe_of(X, **options):
    """The recipe that the random start trains by."""
    settings = Settings(**options)
    return Run(settings, source_of(X, settings)).learners["autoencoder"].recipe


def normal_rows(rows, columns):
    return np.random.default_rng(1).normal(size=(rows, columns))


def test_a_table_is_wide_from_65_columns():
    assert [recipe_of(normal_rows(200, d)).inputs for d in (64, 65)] == [64, 32]


def test_a_table_is_wide_if_one_component_holds_over_14_columns_of_variance():
    shared = np.random.default_rng(2).normal(size=(200, 1))
    assert recipe_of(shared + 0.01 * normal_rows(200, 14)).scaling is None
    assert recipe_of(shared + 0.01 * normal_rows(200, 15)).scaling is not None


def test_only_a_network_that_bends_gets_the_low_rate_on_a_short_table():
    assert recipe_of(normal_rows(109, 4), holdout=0).rate == 0.01
    assert recipe_of(normal_rows(110, 4), holdout=0).rate == 0.03
    assert recipe_of(normal_rows(109, 4), holdout=0, layers="linear").rate == 0.03


def test_a_larger_network_gets_a_lower_rate():
    assert recipe_of(normal_rows(200, 2), units=30, depth=2).rate == 0.3 / 60


@pytest.mark.parametrize("options", [{"corrupt": 0.1}, {"beta": 0.1}, {"units": 4}])
def test_a_variant_or_a_narrow_network_gets_no_second_try(options):
    assert recipe_of(FLAT, k=5).tries == 2
    assert recipe_of(FLAT, k=5, **options).tries == 1


@pytest.mark.parametrize(("left", "tries"), [(0.002, 2), (0.004, 1)])
def test_a_second_try_needs_pca_to_leave_under_three_thousandths(left, tries):
    shared = np.random.default_rng(2).normal(size=(200, 1))
    X = shared / shared.std() + left**0.5 * normal_rows(200, 100)
    assert recipe_of(X, k=1, holdout=0).tries == tries


def test_a_second_try_that_ends_worse_than_the_first_is_not_reported():
    run = flat_run(recording=False)
    X, recipe = run.data.train, run.learners["autoencoder"].recipe
    # On inputs this large tanh is far from straight, so the start is poor. A tiny rate keeps it.
    too_large = recipe.scaling._replace(scale=recipe.scaling.scale / 100)
    poor = recipe.second_try._replace(scaling=too_large, rate=1e-6)
    for plan, is_reported in [(recipe.second_try, True), (poor, False)]:
        attempts = Attempts(recipe._replace(second_try=plan), X)
        attempts.finish()
        assert attempts.recipe.from_pca == is_reported
