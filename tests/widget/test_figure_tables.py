"""The `count` and `biplot` figures take any data set, read as the course configures it."""

import re

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from dimred_widget.course.datasets import with_dataset
from dimred_widget.engine.figure import Context
from dimred_widget.engine.registry import find_figure
from dimred_widget.engine.respond import last_reply
from dimred_widget.lessons.pca import count
from dimred_widget.standard import standard_course


@pytest.fixture
def make(tmp_path):
    """Gives a course with a table of that shape, whose rows have no names, and its numbers."""

    def course_with(rows, columns, name="mine", **settings):
        rng = np.random.default_rng(1)
        X = rng.normal(size=(rows, 2)) @ rng.normal(size=(2, columns))
        X = np.round((X + 0.3 * rng.normal(size=X.shape)) * np.arange(1, columns + 1), 3)
        header = ",".join(f"c{j}" for j in range(columns))
        np.savetxt(tmp_path / "t.csv", X, "%.3f", ",", header=header, comments="")
        return with_dataset(standard_course(), name, {"file": "t.csv", **settings}, tmp_path), X

    return course_with


def drawing(course, figure, **state):
    return last_reply(figure, state, Context(course))["drawing"]


def numbers(course, name, **settings):
    figure = find_figure(course, name)
    return figure.numbers(figure.settings(**settings), course)


@pytest.mark.parametrize("shape", [(20, 2), (20, 60), (20, 90), (5000, 4)])
def test_any_shape_of_table_is_drawn_and_agrees_with_scikit_learn(make, shape):
    course, X = make(*shape)
    pca = PCA(2).fit(scale(X))
    shares = numbers(course, "count", dataset="mine")["shares"]
    assert shares[:2] == pytest.approx(pca.explained_variance_ratio_)
    outermost = np.hypot(*pca.transform(scale(X)).T).argmax() + 2  # After the header
    assert numbers(course, "biplot", dataset="mine")["farthest_along"] == f"Row {outermost}"

    for figure in ("count", "biplot"):
        slots = drawing(course, figure, dataset="mine")["slots"]
        assert not re.search(r"\b(cars?|wine|None|nan)\b", " ".join(slots.values()), re.I)
        assert f"{shape[0]:,} rows and {shape[1]} columns" in slots["about"]
    assert slots["verdict"].startswith(f"Row {outermost} lies")
    assert ("only two columns" in slots["verdict"]) == (shape[1] == 2)
    assert slots["rows"].count("<option") == slots["plot"].count("data-pick") <= 201


def test_the_data_sets_own_reading_is_used(make):
    course, X = make(30, 5, omit="c0", scale="none")
    expected = PCA().fit(X[:, 1:]).explained_variance_ratio_
    assert numbers(course, "count", dataset="mine")["shares"] == pytest.approx(expected)
    assert numbers(course, "biplot", dataset="mine")["pca"].variance_shares == pytest.approx(
        expected
    )
    assert "not standardised" in drawing(course, "count", dataset="mine")["slots"]["about"]


def test_a_shipped_name_means_the_courses_table_only_as_dataset(make):
    course, _ = make(30, 5, name="wine")
    assert len(numbers(course, "count", dataset="wine")["shares"]) == 5
    assert len(numbers(course, "count")["shares"]) == 13
    assert len(numbers(course, "count", measurements="wine")["shares"]) == 13


@pytest.mark.parametrize("figure", ["count", "biplot"])
@pytest.mark.parametrize("name", ["leafs", "parabola"])
def test_an_unknown_data_set_is_refused_with_the_known_ones(make, figure, name):
    course, _ = make(20, 3)
    (problem,) = drawing(course, figure, dataset=name)["problems"]
    assert f"“{name}”" in problem and "mine" in problem
    with pytest.raises(ValueError, match="must be one of"):
        numbers(course, figure, dataset=name)


def test_a_row_is_chosen_by_its_number_or_by_a_stored_links_car():
    course = standard_course()
    by_car = drawing(course, "biplot", car="5")["slots"]
    assert by_car == drawing(course, "biplot", row="6")["slots"]
    assert by_car != drawing(course, "biplot")["slots"]
    assert "Row 99 is not among" in drawing(course, "biplot", row="99")["problems"][0]


def test_a_table_too_large_to_shuffle_is_refused(make, monkeypatch):
    monkeypatch.setattr(count, "MOST_CELLS", 50)
    reply = last_reply("count", {"dataset": "mine"}, Context(make(20, 3)[0]))
    assert reply["type"] == "refusal" and "60 numbers" in reply["text"]


def test_whichever_car_is_chosen_it_and_the_outermost_and_the_arrows_are_named():
    course = standard_course()
    for row in range(2, 32):
        plot = drawing(course, "biplot", row=str(row))["slots"]["plot"]
        assert plot.count("halo chosen") == 2  # Once for a wide plot, and once for a narrow one
        for start in ("VW Pickup", "Ford Granada", "Buick Cent", "mpg", "weight", "horsepower"):
            assert plot.count(f">{start}") == 2, (row, start)
