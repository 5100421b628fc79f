"""An ordinary tidy table loses no row and no measurement, and seldom gets a suggestion."""

from itertools import combinations, product

import numpy as np
import pytest

from dimred_widget.tables import identifiers, numbered, statistics, totals
from tables import as_csv, suggested, used


def related(rng, n, d):
    return 0.7 * rng.normal(size=(n, 1)) + 0.7 * rng.normal(size=(n, d))


def by_first(X, step=1):
    return X[np.argsort(X[:, 0], kind="stable")][::step]


def skewed(rng, n, d):
    return np.exp(3 + 1.5 * rng.normal(size=(n, 1)) + 0.4 * rng.normal(size=(n, d))).round()


def with_response(rng, runs):
    """A designed experiment, half the time before anything has been measured."""
    if rng.random() < 0.5:
        return runs
    return np.column_stack([runs, rng.normal(50, 9, len(runs)).round(1)])


def factorial(rng, n, d):
    corners = np.array([*product((-1, 1), repeat=min(d + 1, 4))])
    centres = np.zeros((rng.integers(1, 4), corners.shape[1]))
    middle = rng.integers(3, 30, corners.shape[1]) * 10.0 ** rng.integers(-1, 3)
    return with_response(rng, (middle * (1 + 0.5 * np.vstack([corners, centres]))).round(3))


def mixture(rng, n, d):
    parts = range(max(3, min(d, 5)))
    blends = [b for size in parts for b in combinations(parts, size + 1)]
    runs = np.array([[(part in blend) / len(blend) for part in parts] for blend in blends])
    return with_response(rng, (runs * rng.choice([1, 60, 100])).round(3))


def one_factor_at_a_time(rng, n, d):
    doses = rng.integers(1, 9, 6) * 10
    return np.vstack([np.diag(doses), doses])


def time_series(rng, n, d):
    walk = rng.normal(0.5, 2, (n, d)).cumsum(axis=0)
    return np.column_stack(
        [rng.integers(1950, 2000) + np.arange(n), (100 + walk - walk[0]).round(1)]
    )


def growth(rng, n, d):
    rates = rng.uniform(1.8, 2.2, d)
    return (rng.integers(1, 9, d) * rates ** np.arange(min(n, 14))[:, None]).round()


def rankings(rng, n, d):
    ranks = np.array([rng.permutation(d + 2) + 1 for _ in range(n)])
    ranks[0].sort()  # The items are often listed in the first judge's order.
    return ranks


def ratings(rng, n, d):
    return (3 + 1.3 * related(rng, n, d)).round().clip(1, 5)


# The next three are the coincidences that small whole numbers give now and then.


def counts_with_a_sum(rng, n, d):
    X = rng.poisson(0.6, (n, min(d, 4)))
    X[5] = X[:5].sum(axis=0)
    return X


def ratings_that_start_in_order(rng, n, d):
    X = ratings(rng, n, min(d, 5)) * rng.integers(1, 3)
    X[0] = np.arange(1, X.shape[1] + 1)
    return X


def ratings_that_end_at_the_mean(rng, n, d):
    X = rng.integers(0, 5, (n, d)) + rng.integers(0, 5, d)
    X[-1] = X[:-1].mean(axis=0).round()
    return X


KINDS = {
    "measurements": lambda rng, n, d: (50 + 10 * related(rng, n, d)).round(1),
    "scores": lambda rng, n, d: (500 + 90 * related(rng, n, d)).round(),
    "counts": lambda rng, n, d: rng.poisson(np.exp(2 + related(rng, n, d))),
    "rare counts": lambda rng, n, d: rng.poisson(np.exp(1.5 * related(rng, n, d) - 0.5)),
    "ratings": ratings,
    "rankings": rankings,
    "prices": lambda rng, n, d: np.column_stack(
        [rng.integers(10**6, 10**7, n), rng.normal(50, 9, (n, d)).round(1)]
    ),
    "sorted": lambda rng, n, d: by_first((60 + 12 * related(rng, n, d)).round()),
    "skewed": skewed,
    "largest first": lambda rng, n, d: by_first(skewed(rng, n, d), -1),
    "smallest first": lambda rng, n, d: by_first(skewed(rng, n, d)),
    "factorial": factorial,
    "mixture": mixture,
    "one factor at a time": one_factor_at_a_time,
    "time series": time_series,
    "growth": growth,
    "counts with a sum": counts_with_a_sum,
    "ratings that start in order": ratings_that_start_in_order,
    "ratings that end at the mean": ratings_that_end_at_the_mean,
}
LAYOUTS = ("header", "header and names", "names", "neither")


def table(kind, seed):
    rng = np.random.default_rng([seed, list(KINDS).index(kind)])
    n, d = rng.choice([7, 9, 12, 20, 40]), rng.choice([2, 2, 3, 3, 4, 6, 9])
    X = KINDS[kind](rng, n, d).astype(float)
    return X[:, np.ptp(X, axis=0) > 0]


def written(X, layout):
    rows = [[f"{value:.12g}" for value in row] for row in X.tolist()]
    header = [f"x{j}" for j in range(X.shape[1])]
    if "names" in layout:
        rows, header = [[f"item {i}", *row] for i, row in enumerate(rows, 1)], ["name", *header]
    return as_csv([header, *rows] if "header" in layout else rows)


def losses(kind, seeds):
    """The seeds whose table loses something."""
    for seed in seeds:
        X = table(kind, seed)
        if X.shape[1] > 1 and used(written(X, LAYOUTS[seed % 4]))[1] != X.tolist():
            yield seed


SEEDS = range(240)


@pytest.mark.parametrize("kind", KINDS)
def test_a_tidy_table_loses_nothing(kind):
    assert list(losses(kind, SEEDS)) == []


@pytest.mark.parametrize(
    ("module", "name", "value", "kind"),
    [
        (totals, "FEWEST_COLUMNS_EXCEEDED", 0, "one factor at a time"),
        (totals, "MOST_ROUNDING", 0.16, "growth"),
        (totals, "FEWEST_ADDED", 1, "growth"),
        (totals, "SMALLEST_TOTAL", 2, "counts with a sum"),
        (statistics, "FEWEST_PRECISE", 1, "mixture"),
        (statistics, "PRECISE", 0.8, "ratings that end at the mean"),
        (statistics, "OFF_CENTRE", 0, "factorial"),
        (identifiers, "COUNT_STARTS", range(3000), "time series"),
        (numbered, "SMALL", 0, "ratings that start in order"),
        (numbered, "SHORTEST_EVEN_RUN", 3, "ratings that start in order"),
        (numbered, "SHORTEST_DISTANT_RUN", 2, "largest first"),
        (numbered, "FIRST_YEAR", 100, "largest first"),
    ],
)
def test_loosening_a_rule_loses_real_data(module, name, value, kind, monkeypatch):
    monkeypatch.setattr(module, name, value)
    assert next(losses(kind, SEEDS), None) is not None


@pytest.mark.parametrize("kind", ["measurements", "scores", "ratings", "prices", "sorted"])
def test_plain_measurements_all_but_never_get_a_suggestion(kind):
    asked = [s for s in range(200) if suggested(written(table(kind, s), LAYOUTS[s % 4]))]
    assert len(asked) <= 4
