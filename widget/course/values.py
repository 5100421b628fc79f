"""What a lesson is given in place of the program's own objects.

A lesson can print any value in many ways: alone, in a list, or by `~`, `join` or `format`.
So it gets copies that hold only what readers may see, and no path or memory address.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from numbers import Number
from typing import Any

import numpy as np

from ..comparison.comparison import Errors
from ..engine.course import DataSet
from ..engine.settings import BaseSettings
from ..explorer.result import Result
from .errors import LessonError

# The parts of a result, a fitted method or a data set that a lesson may use
PUBLIC_PARTS = (
    *("errors", "train", "fresh", "verdict", "outcome", "columns", "k", "settings", "pca"),
    *("autoencoder", "kernel", "eigenvalues", "variance_shares", "components", "mean", "sizes"),
    *("theta", "title", "about", "credit"),
)


class Record:
    """Named values. It prints as its text if it has one, and otherwise as a list of them."""

    def __init__(self, parts: Mapping[str, object], text: str = "") -> None:
        vars(self).update(parts)
        self._parts = parts
        self._text = text

    def __repr__(self) -> str:
        return self._text or ", ".join(f"{name}: {value}" for name, value in self._parts.items())


class Function:
    """A function that can be called, and refuses to be printed."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._name = name
        self._function = function

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self._function(*arguments, **keywords)

    def __repr__(self) -> str:
        raise LessonError(f"{self._name} is a function. Call it, as in {self._name}(…)")


def public(value: Any) -> Any:
    """Return a copy of a value that is made of numbers, text, containers and records."""
    if value is None or isinstance(value, str | Number | np.generic | np.ndarray | range | Errors):
        return value
    if isinstance(value, Mapping):
        return {key: public(each) for key, each in value.items()}
    if type(value) in (list, tuple):  # A named tuple may have private fields, so it is a record.
        return type(value)(public(each) for each in value)
    if isinstance(value, BaseSettings):
        return Record({field.name: getattr(value, field.name) for field in fields(value)})
    return public_record(value)


def public_record(value: object) -> Record:
    """Return a record of those attributes of an object that a lesson may use."""
    parts = {}
    for name in PUBLIC_PARTS:
        if hasattr(value, name) and not callable(getattr(value, name)):
            parts[name] = public(getattr(value, name))
    if isinstance(value, DataSet):
        return Record(parts, value.title)
    if isinstance(value, Result):
        return Record(parts, repr(value))
    return Record(parts)
