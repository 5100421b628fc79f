"""Rows with missing values: keeping them, scoring them, and suggesting what to do."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler

from dimred_widget import compare
from dimred_widget.comparison.run import Run
from dimred_widget.comparison.settings import Settings
from dimred_widget.comparison.sources import named_source, uploaded_source
from dimred_widget.course.datasets import with_dataset
from dimred_widget.engine.words import InputError
from dimred_widget.explorer.panels import sweep
from dimred_widget.lab.datasets import table_rows
from dimred_widget.standard import standard_course
from dimred_widget.tables.frames import array_table
from dimred_widget.tables.gaps import sparse_columns
from support import DATA
from tables import CASES, FOLDER

QUICK = {"hide": "autoencoder"}


def gappy(seed=1, share=0.1, n=80, d=6):
    rng = np.random.default_rng(seed)
    X = 20 + rng.normal(size=(n, 2)) @ rng.normal(size=(2, d)) + 0.2 * rng.normal(size=(n, d))
    X[rng.random(X.shape) < share] = np.nan
    return X


def indicators():
    """Countries by years, where two early years are often missing and a few rows are blank."""
    frame = pd.DataFrame(gappy(share=0, n=100, d=8), columns=[f"y{j}" for j in range(8)])
    frame.iloc[10:50, 0] = frame.iloc[30:55, 1] = frame.iloc[60:63, 5] = np.nan
    frame.iloc[90:94] = np.nan
    return frame.set_axis([f"country {i}" for i in range(100)])


def about_gaps(result):
    suggestions = result.comparison.data.suggestions
    return [each for each in suggestions if each.text.key in ("suggest.gaps", "suggest.sparse")]


@pytest.mark.parametrize("log", ["no", "yes"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_errors_are_scikit_learns_over_the_cells_that_were_there(seed, log):
    X = gappy(seed)
    result = compare(X, gaps="mean", log=log, **QUICK)
    rows = X[result.comparison.data.order]
    rows = np.log1p(rows) if log == "yes" else rows
    filled = SimpleImputer().fit(rows[:60]).transform(rows)
    scaled = StandardScaler().fit(filled[:60]).transform(filled)
    pca = PCA(2).fit(scaled[:60])
    misses = pca.inverse_transform(pca.transform(scaled)) - scaled
    squared = (misses**2 * ~np.isnan(rows)).sum(axis=1)
    assert result.errors["pca"] == pytest.approx((squared[:60].mean(), squared[60:].mean()))
    assert result.worst_rows["pca"][0]["error"] == pytest.approx(squared.max())
    assert f"{np.isnan(X).sum()} of 480 cells" in repr(result)


def test_the_learning_curve_and_the_sweep_agree_with_the_table():
    source = uploaded_source(array_table(np.ma.masked_invalid(gappy()), False), "array")
    run = Run(Settings(gaps="mean", steps=20), source, recording=True)
    errors = run.finish().errors
    assert run.learners["autoencoder"].history[-1].errors == pytest.approx(errors["autoencoder"])
    list(sweep.work(run))
    assert run.studies["sweep"][2] == pytest.approx([each.fresh for each in errors.values()])


def test_a_whole_table_is_unchanged():
    assert compare(dataset="iris", gaps="mean", steps=20).summary() == (
        compare(dataset="iris", steps=20).summary()
    )


def test_a_row_with_no_value_is_left_out_and_a_bad_cell_is_still_named(tmp_path):
    frame = indicators().astype(object)
    frame.iloc[0, 3] = "#DIV/0!"
    frame.to_csv(file := tmp_path / "a.csv", na_rep="NA")
    result = compare(file, gaps="mean", **QUICK)
    assert len(result.train) + len(result.fresh) == 96
    assert "no value at all: 4" in repr(result)
    assert "“#DIV/0!” is not a number" in repr(result)


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_a_column_with_no_training_value_is_left_out(scale):
    X = gappy(share=0)
    X[compare(X, **QUICK).comparison.data.order[:60], 0] = np.nan
    frame = pd.DataFrame(X, columns=list("abcdef"))
    result = compare(frame, gaps="mean", also="a", scale=scale, **QUICK)
    assert result.columns == list("bcdef")
    assert "no values in the training rows: a" in repr(result)


def test_the_log_transform_refuses_a_negative_value_among_gaps():
    X = gappy()
    X[4, 2] = -3
    with pytest.raises(InputError, match="this is -3"):
        compare(X, gaps="mean", log="yes", **QUICK)


def test_the_fitted_methods_take_the_table_with_its_gaps():
    frame = indicators()
    result = compare(frame, gaps="mean", **QUICK)
    row = result.row("country 35")
    assert np.isnan(row.values).tolist() == [True] * 2 + [False] * 6
    for rows in frame, frame.to_numpy(), frame.astype("Float64"):
        assert result.pca.encode(rows)[35] == pytest.approx(row.codes["pca"])


def test_both_suggestions_keep_what_they_promise():
    result = compare(indicators(), **QUICK)
    fill, omit = result.suggestions[:2]
    assert (fill["settings"], omit["settings"]) == ({"gaps": "mean"}, {"omit": "y0,y1"})
    assert "48 of 96" in fill["text"]
    assert "93 of 96" in omit["text"]
    for suggestion, rows in (fill, 96), (omit, 93):
        accepted = compare(indicators(), **suggestion["settings"], **QUICK)
        assert len(accepted.train) + len(accepted.fresh) == rows
        assert not about_gaps(accepted)


@pytest.mark.parametrize(("lost", "suggested"), [(20, False), (21, True)])
def test_a_fifth_of_the_rows_may_go_without_remark(lost, suggested):
    X = gappy(share=0, n=100)
    X[:lost, 0] = np.nan
    assert bool(about_gaps(compare(pd.DataFrame(X), **QUICK))) == suggested
    assert not about_gaps(compare(X, gaps="drop", **QUICK))


def test_ordinary_tables_get_no_such_suggestion():
    results = [compare(file, **QUICK) for file in DATA.glob("*.csv")]
    results += [compare(FOLDER / n, **c.get("settings", {}), **QUICK) for n, c in CASES.items()]
    few_gaps = (pd.DataFrame(gappy(seed, share=0.01, n=50)) for seed in range(100))
    results += [compare(frame, **QUICK) for frame in few_gaps]
    assert len(results) > 150
    assert sum(bool(about_gaps(result)) for result in results) == 0


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(2, 9))
def test_sparse_columns_are_enough_and_no_more(seed, n, d):
    rng = np.random.default_rng(seed)
    missing = rng.random((n, d)) < rng.random(d) ** 4
    order = np.argsort(-missing.sum(axis=0), kind="stable")
    enough = next(i for i in range(d + 1) if 5 * missing[:, order[i:]].any(axis=1).sum() <= n)
    allowed = 2 * enough <= d and d - enough >= 2
    assert sparse_columns(missing).tolist() == (sorted(order[:enough]) if allowed else [])


def test_a_table_with_no_complete_row_is_told_of_the_setting():
    X = gappy(share=0)
    X[np.arange(80), np.arange(80) % 6] = np.nan
    with pytest.raises(InputError, match="set gaps to mean"):
        compare(pd.DataFrame(X), **QUICK)
    assert len(compare(X, gaps="mean", **QUICK).train) == 60


def test_the_flag_and_a_courses_data_set(command, tmp_path):
    indicators().to_csv(file := tmp_path / "a.csv", na_rep="NA")
    printed = command("compare", "--data", file, "--gaps", "mean", "--steps", 10, "--json")[1]
    assert json.loads(printed)["rows"] == {"train": 72, "fresh": 24}

    course = with_dataset(standard_course(), "a", {"file": "a.csv", "gaps": "mean"}, tmp_path)
    chosen = Settings(dataset="a")
    source = named_source(course, chosen)
    assert len(Run(chosen, source).data.original) == 96
    assert len(Run(Settings(dataset="a", gaps="drop"), source).data.original) == 48
    np.testing.assert_allclose(table_rows(source, chosen).X, indicators().dropna(how="all"))
