"""The rules that decide a mark, each at its edge."""

import numpy as np
import pytest

from dimred_widget.lab.exercises import Question
from dimred_widget.lab.runner.checking import expect, several


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_every_entry_must_be_right_to_a_millionth_of_the_largest(scale):
    right = np.linspace(0, 1, 100) * scale
    error = np.eye(100)[7] * scale
    expect("It", right + 0.9e-6 * error, right)
    with pytest.raises(AssertionError, match=r"at \[7\]"):
        expect("It", right + 1.1e-6 * error, right)


def test_zero_is_matched_to_a_millionth():
    expect("It", 0.9e-6, 0)
    with pytest.raises(AssertionError, match=r"It has 1\.1e-06, where 0 was expected"):
        expect("It", 1.1e-6, 0)


def test_any_of_the_right_values_will_do():
    expect("It", 2, 1, 2)


def test_only_whole_columns_may_flip_and_only_with_signs():
    right = np.array([[1.0, 2], [3, 4]])
    expect("It", right * [1, -1], right, signs=True)
    with pytest.raises(AssertionError):
        expect("It", right * [1, -1], right)
    with pytest.raises(AssertionError):
        expect("It", right * [[1], [-1]], right, signs=True)


@pytest.mark.parametrize(
    ("got", "message"),
    [
        ([1, np.nan], "has nan"),
        ([1, 1 + 1j], "should be numbers"),
        (["1", "1"], "should be numbers"),
        ([1, [1, 1]], "should be numbers"),
        (1, "has shape"),
        ([[1, 1]], "has shape"),
    ],
)
def test_what_only_resembles_the_answer_fails(got, message):
    with pytest.raises(AssertionError, match=message):
        expect("It", got, np.ones(2))


@pytest.mark.parametrize("value", [(1,), (1, 2, 3), np.ones(2)])
def test_several_wants_exactly_as_many_things_as_it_names(value):
    with pytest.raises(AssertionError, match="Return 2 things"):
        several(value, "a", "b")


def test_a_number_is_right_up_to_each_bound():
    question = Question("q", (), 0.7, 0.1)
    answers = ["0.5999", "0.6", "0.7", "0.8", "0.8001", "nan", "", "most"]
    assert list(filter(question.is_right, answers)) == ["0.6", "0.7", "0.8"]


def test_a_choice_must_be_the_whole_answer():
    question = Question("q", ("PCA", "Not PCA"), ("Not PCA",), 0)
    assert list(filter(question.is_right, ["PCA", "Not PCA", "Not PCA!", ""])) == ["Not PCA"]
