"""Where an axis is marked, and how."""

from math import ceil, floor, log10
from typing import NamedTuple

ROUNDING = 1e-9  # In steps: a tick that rounding puts this far outside the axis is kept.
FAR_FROM_ZERO = 5000  # In steps: beyond this, labels differ only in digits that do not fit.
FEWEST_DECADES = 2  # A shorter log axis has too few powers of ten to mark only those.
MOST_LOG_TICKS = 6


class Axis(NamedTuple):
    """An axis's title and ticks."""

    title: str
    ticks: tuple[tuple[float, str], ...]  # Each is a share of the way along, and its label.


def short(value: float) -> str:
    """A number as a tick's label: to five digits, with a brief exponent and a true minus sign."""
    text = f"{value:.5g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return text.replace("-", "−")


def linear_axis(title: str, low: float, high: float, most: int = 7) -> Axis:
    """An axis marked at round values, with about `most` ticks at most."""
    span = high - low
    if not span > 0:
        return Axis(title, ())
    step = round_step(low, high, most)
    counts = multiples(step, low, high)
    origin = 0  # What the labels are measured from, in steps
    if counts and abs(counts[0]) > FAR_FROM_ZERO:
        origin = counts[0]
        title += f" {'−' if origin > 0 else '+'} {abs(origin) * step:.15g}"
    return Axis(title, tuple(((i * step - low) / span, short((i - origin) * step)) for i in counts))


def round_step(low: float, high: float, most: int) -> float:
    """The finest round step that fits `most` times at most, or a finer one to get two ticks."""
    span = high - low
    unit = 10.0 ** floor(log10(span / most))
    steps = [unit * factor for factor in (1, 2, 5, 10)]
    fitting = min(step for step in steps if span / step <= most)
    for step in reversed(steps):
        if step <= fitting and len(multiples(step, low, high)) > 1:
            return step
    return unit


def multiples(step: float, low: float, high: float) -> range:
    """Each i for which i × step lies from low to high."""
    return range(ceil(low / step - ROUNDING), floor(high / step + ROUNDING) + 1)


def log_axis(title: str, low: float, high: float) -> Axis:
    """An axis marked at powers of ten, where low and high are exponents."""
    span = high - low
    if span < FEWEST_DECADES:
        values = [factor * 10.0**p for p in range(floor(low), ceil(high)) for factor in (1, 2, 5)]
        ticks = [((log10(value) - low) / span, short(value)) for value in values]
        return Axis(title, tuple((share, label) for share, label in ticks if 0 <= share <= 1))
    powers = range(ceil(low), floor(high) + 1, ceil(span / MOST_LOG_TICKS))
    return Axis(title, tuple(((p - low) / span, short(10.0**p)) for p in powers))


def named_axis(title: str, low: float, high: float, values: list[int]) -> Axis:
    """An axis marked at the given values."""
    return Axis(title, tuple(((value - low) / (high - low), str(value)) for value in values))
