"""The filters by which a lesson writes numbers, as in {{ share | percent }}."""

from collections.abc import Callable
from numbers import Real
from typing import Any

from ..comparison.verdict import times
from ..engine.settings import to_text
from ..engine.words import percent
from .describing import describe


def number_filter(format_number: Callable[[Any], str]) -> Callable[[object], str]:
    """Make a filter that formats one number, and explains why it refuses anything else."""

    def apply(value: object) -> str:
        if value is None:
            raise ValueError("there is no such number: no rows were kept fresh")
        if not isinstance(value, Real):
            raise ValueError(f"this filter takes one number, and was given {describe(value)}")
        return format_number(value)

    return apply


def gain(result: object) -> str:
    """Write the ratio of PCA's error to the autoencoder's, for a result of `compare`."""
    errors = getattr(result, "errors", {})
    if "pca" not in errors or "autoencoder" not in errors:
        raise ValueError("gain takes a result of compare(…) that has both methods")
    return times(errors["pca"].judged / errors["autoencoder"].judged)


FILTERS: dict[str, Callable[..., str]] = {
    "four": number_filter("{:.4f}".format),
    "two": number_filter("{:.2f}".format),
    "thousands": number_filter("{:,}".format),
    "plain": to_text,
    "percent": number_filter(percent),
    "times": number_filter(times),
    "gain": gain,
}
