"""How unlike the rows under it a row of numbers is.

Each piece of evidence is a surprise: minus the base-10 logarithm of its chance in a row of data.
"""

import re
from collections import Counter
from math import factorial, log10

import numpy as np

from dimred.checks import Array

# In these arrays NaN is a missing value and infinity is text, as `to_number` gives them.


def surprise(chance: float, most: float) -> float:
    return min(most, -log10(max(chance, 1e-9)))


def as_names(row: Array, below: Array) -> float:
    """The evidence that the numbers are years, question numbers, doses or wavelengths."""
    known = np.isfinite(row)
    values, others = row[known], below[:, known]
    count = len(values)
    with np.errstate(invalid="ignore"):
        steps, their_steps = np.diff(values), np.diff(others)
        years = (others % 1 == 0) & (abs(others - 1950) <= 150)
    evidence = 0.0
    if count and (values % 1 == 0).all() and (abs(values - 1950) <= 150).all():
        evidence += surprise(years.all(axis=1).mean(), 3 if count > 1 else 1)
    if count > 1 and ((steps > 0).all() or (steps < 0).all()):
        ordered = (their_steps * np.sign(steps[0]) > 0).all(axis=1).mean()
        evidence += surprise(max(ordered, 2 / factorial(min(count, 9))), 3)
        if (steps == 1).all() and values[0] in (0, 1):
            evidence += surprise((others == values).all(axis=1).mean(), 0.8 * count)
        elif count > 2 and np.ptp(steps) < 1e-6 * abs(steps[0]):
            even = (abs(their_steps - their_steps[:, :1]) < 1e-6 * abs(steps[0])).all(axis=1)
            evidence += surprise(np.mean(even), 0.5 * (count - 2))
        elif count > 2 and values.min() > 0 and values.max() >= 100 * values.min():  # Doses
            evidence += surprise(np.mean(others.max(axis=1) >= 100 * others.min(axis=1)), 1)
    return evidence


def roundness(row: Array, below: Array) -> float:
    """The evidence in whole numbers above decimals, or in fives above other whole numbers."""
    known, evidence = np.isfinite(row), 0.0
    for unit in (1, 5):
        if not (row[known] % unit).any():
            others = np.where(np.isfinite(below), below, 0)[:, known]
            shares = ((others % unit == 0).sum(axis=0) + 1) / (len(below) + 2)
            evidence = surprise(float(shares.prod()), 2)
    return evidence


def ranges(below: Array) -> tuple[Array, Array]:
    below = np.where(np.isfinite(below), below, np.nan)
    return np.fmin.reduce(below), np.fmax.reduce(below)


def distance(row: Array, below: Array) -> float:
    """The evidence in lying outside the range of most columns."""
    (low, high), known = ranges(below), np.isfinite(row)
    beyond = np.fmax(low - row, row - high)[known]
    if len(below) < 4 or np.mean(beyond > 0) <= 0.5:
        return 0
    return 2.5 if np.mean(beyond > 2 * (high - low)[known]) > 0.5 else 0.6


def odd_cells(row: Array, below: Array) -> float:
    """The evidence in a word above numbers, or in a blank corner."""
    words, worded = np.isinf(row).sum(), np.isinf(below).any(axis=1).mean()
    evidence = surprise(worded, 2 + (words >= np.isfinite(row).sum())) if words else 0
    return evidence + 1.5 * bool(np.isnan(row[0]) and np.isfinite(below[:, 0]).all())


def odd_text(cell: str, below: list[str]) -> float:
    """The evidence in a text column: `site` above `item 1`, or `species` above its classes."""

    def form(text: str) -> str:
        return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", text.strip()))

    counts, forms = Counter(below), Counter(map(form, below))
    new_class = cell not in counts and min(counts.values()) > 1
    new_form = form(cell) not in forms and max(forms.values()) >= 0.9 * len(below)
    return surprise(1 / (len(below) + 1), 2) if new_class or new_form else 0
