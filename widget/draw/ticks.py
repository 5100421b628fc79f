"""Where an axis is marked, and how."""

from math import ceil, floor, log10
from typing import NamedTuple


class Axis(NamedTuple):
    title: str
    ticks: tuple[tuple[float, str], ...]  # Each is a share of the way along, and its label.


def short(value: float) -> str:
    return (
        f"{value:.5g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")
    )


def linear_axis(title: str, low: float, high: float, most: int = 7) -> Axis:
    """Round values from low to high."""
    span = high - low
    if not span > 0:
        return Axis(title, ())
    unit = 10.0 ** floor(log10(span / most))
    steps = [unit * m for m in (1, 2, 5, 10) if span / (unit * m) <= most][:1]
    steps += [unit * m for m in (5, 2, 1) if unit * m < steps[0]]  # If that gives under two ticks

    def multiples(step: float) -> range:
        return range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)

    step = next((step for step in steps if len(multiples(step)) > 1), steps[-1])
    counts = multiples(step)
    # Far from zero, labels would differ only in digits that there is no room to show.
    origin = counts[0] if counts and abs(counts[0]) > 5000 else 0
    if origin:
        title += f" {'−' if origin > 0 else '+'} {abs(origin) * step:.15g}"
    return Axis(title, tuple(((i * step - low) / span, short((i - origin) * step)) for i in counts))


def log_axis(title: str, low: float, high: float) -> Axis:
    """Powers of ten, where low and high are exponents."""
    if high - low < 2:  # Too few powers, so their doubles and halves are marked too.
        values = (m * 10.0**p for p in range(floor(low), ceil(high)) for m in (1, 2, 5))
        shares = (((log10(value) - low) / (high - low), short(value)) for value in values)
        return Axis(title, tuple(tick for tick in shares if 0 <= tick[0] <= 1))
    powers = range(ceil(low), floor(high) + 1, ceil((high - low) / 6))
    return Axis(title, tuple(((p - low) / (high - low), short(10.0**p)) for p in powers))


def named_axis(title: str, low: float, high: float, values: list[int]) -> Axis:
    return Axis(title, tuple(((v - low) / (high - low), str(v)) for v in values))
