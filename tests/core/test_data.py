import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred import make_points, standard_scaling
from dimred.rng import permutation, uniforms
from dimred.shapes import SHAPES


def test_generator_gives_the_published_stream():
    assert uniforms(1, 3).tolist() == [0.6270739405881613, 0.002735721180215478, 0.5274470399599522]


def test_parabola_starts_at_the_published_points():
    assert make_points()[0] == pytest.approx([-0.77570935, 0.23109997], abs=1e-8)
    assert make_points(fresh=True)[0] == pytest.approx([-0.67632764, 0.04919216], abs=1e-8)


@given(st.sampled_from(list(SHAPES)), st.integers(1, 2**32 - 1), st.floats(0, 1.5))
def test_noise_and_count_move_the_same_points(shape, seed, curvature):
    def points(noise, n=80):
        return make_points(shape, curvature=curvature, noise=noise, seed=seed, n=n)

    assert points(0.2) - points(0) == pytest.approx(2 * (points(0.1) - points(0)))
    assert (points(0.1, n=200)[:80] == points(0.1)).all()


def test_curvature_leaves_x_alone():
    assert (make_points(curvature=0.2)[:, 0] == make_points(curvature=1.4)[:, 0]).all()


@given(st.integers(0, 2**40), st.integers(1, 300))
def test_a_permutation_holds_every_row_once(seed, n):
    assert sorted(permutation(seed, n)) == list(range(n))


def test_a_permutation_shuffles_and_follows_its_seed():
    orders = np.array([permutation(seed, 5) for seed in range(2000)])
    assert len({tuple(order) for order in orders.tolist()}) == 120
    assert orders.mean(axis=0) == pytest.approx([2] * 5, abs=0.1)


@pytest.mark.parametrize("name", ["curvature", "noise"])
@pytest.mark.parametrize("value", [np.nan, "1", None])
def test_a_bad_number_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} is {value!r}; it must be a finite number"):
        make_points(**{name: value})


def test_standardising_leaves_a_constant_column_at_zero():
    X = np.column_stack([np.arange(7.0), np.full(7, 0.1)])
    assert standard_scaling(X).apply(X).std(axis=0) == pytest.approx([1, 0])
